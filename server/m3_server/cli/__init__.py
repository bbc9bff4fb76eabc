"""The `m3` command, with a file for each of its commands."""

from m3_server.cli.commands import main

__all__ = ["main"]
