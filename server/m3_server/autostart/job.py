"""What is started at login, and what a system must do to start it."""

import logging
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from m3.base.children import python_command
from m3.base.errors import M3Error

LOG_FILE = "serve.log"
# Not M3_SOLR_URL: a remote Solr gets phrases from posts, so its address is never remembered.
_CARRIED = ("M3_DOWNLOADS", "M3_SENTENCE_MODEL", "M3_DUMPS_URL", "M3_CONTACT")

log = logging.getLogger("m3")


@dataclass(frozen=True)
class Job:
    home: Path
    arguments: list[str]
    """Of the `m3` command."""

    @property
    def command(self) -> list[str]:
        return python_command("m3_server", *self.arguments)

    @property
    def variables(self) -> dict[str, str]:
        """A login has none of the terminal's variables, and starts in another folder."""
        variables = {"M3_HOME": str(self.home.resolve())}
        for name in _CARRIED:
            if value := os.environ.get(name):
                path = Path(value).expanduser()
                is_path = name == "M3_DOWNLOADS" or path.is_dir()
                variables[name] = str(path.absolute()) if is_path else value
        return variables


class Starter(Protocol):
    def place(self) -> str:
        """The file or key that holds the job."""

    def output(self, home: Path) -> str:
        """Where to read what the backend prints."""

    def is_on(self) -> bool: ...

    def turn_on(self, job: Job, start_now: bool) -> None: ...

    def turn_off(self) -> None:
        """Also stops the backend that it started."""


def succeeds(*command: str) -> bool:
    try:
        demand(*command)
    except M3Error:
        return False
    return True


def demand(*command: str) -> None:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        cause = f"there is no {command[0]}"
    else:
        if not result.returncode:
            return
        cause = f"`{' '.join(command)}` failed ({' '.join(result.stderr.split())})"
    raise M3Error(f"Cannot start M3 at login: {cause}. Have your desktop run `m3 serve` instead.")


def remove_job_file(path: Path) -> None:
    """One that the user wrote under the same name is kept."""
    if b"m3_server" in path.read_bytes():
        path.unlink()
    else:
        log.info("Your own file is now %s.", path.replace(f"{path}.old"))
