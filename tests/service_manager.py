"""Stands in for `systemctl --user` and `launchctl`: it really runs the job in the file given."""

import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path

import psutil

HOME = Path.home()
UNIT = HOME / ".config" / "systemd" / "user" / "m3.service"
ENABLED, PID = HOME / "enabled", HOME / "pid"


def install(folder):
    folder.mkdir()
    for name in ("systemctl", "launchctl"):
        (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "$@"\n')
        (folder / name).chmod(0o755)


def start(command, variables):
    """As at login: with none of the caller's variables, and in another folder."""
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    job = subprocess.Popen(command, env={"HOME": str(HOME), **variables}, cwd=HOME, **quiet)
    PID.write_text(str(job.pid))


def start_unit():
    lines = UNIT.read_text("utf-8").replace("%%", "%").splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line)
    variables = dict(pair.split("=", 1) for pair in shlex.split(unit["Environment"]))
    start(shlex.split(unit["ExecStart"]), variables)


def stop():
    if PID.exists():
        job = psutil.Process(int(PID.read_text()))
        job.terminate()
        job.wait(60)
        PID.unlink()


def obey(arguments):
    """Whether it succeeded."""
    session = f"gui/{os.getuid()}"
    match arguments:
        case ["--user", "daemon-reload"] | ["--user", "reset-failed", "m3.service"]:
            pass
        case ["--user", "is-enabled", "m3.service"]:
            return ENABLED.exists()
        case ["--user", "enable", *now, "m3.service"]:
            ENABLED.touch()
            if now == ["--now"]:
                start_unit()
        case ["--user", "disable", "--now", "m3.service"]:
            ENABLED.unlink(missing_ok=True)
            stop()
        case ["bootstrap", domain, path] if domain == session:
            agent = plistlib.loads(Path(path).read_bytes())
            start(agent["ProgramArguments"], agent["EnvironmentVariables"])
        case ["bootout", service] if service == f"{session}/local.m3":
            stop()
        case ["print", _]:
            return PID.exists()
        case _:
            return False
    return True


if __name__ == "__main__":
    sys.exit(not obey(sys.argv[1:]))
