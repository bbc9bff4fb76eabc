"""Errors whose message is written for the user: it names the cause and what to do."""


class M3Error(Exception):
    """Something on this computer needs mending."""


class InputError(M3Error, ValueError):
    """The caller's posts, file or options cannot be used."""
