"""Errors whose message is written for the user: it names the cause and what to do."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class M3Error(Exception):
    """Something on this computer needs mending."""


class InputError(M3Error, ValueError):
    """The caller's posts, file or options cannot be used."""


def look_up(kind: str, name: str, choices: Mapping[str, T]) -> T:
    """What the user has named, or an error that lists the choices."""
    if name not in choices:
        raise InputError(f"There is no {kind} {name[:80]!r}. Choose from: {', '.join(choices)}.")
    return choices[name]
