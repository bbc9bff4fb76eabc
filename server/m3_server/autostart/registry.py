"""Windows: a value of the user's Run key. It runs this file, in a Python with no console window.

`pythonw -m m3_server.autostart.registry HOME` runs the job that is saved in that home.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_runtime_path

from m3.base.children import python_command, start_child
from m3.base.errors import M3Error
from m3_server.autostart.job import LOG_FILE, Job

assert sys.platform == "win32"
import winreg  # noqa: E402

_NAME = "M3"
_JOB_FILE = "autostart.json"
_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_SWITCHES = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
"""Task Manager's. An odd first byte means that the user has switched the program off."""
_LONGEST_COMMAND = 260
_STOP_SECONDS = 30


class Registry:
    def place(self) -> str:
        return rf"HKEY_CURRENT_USER\{_RUN}\{_NAME}"

    def output(self, home: Path) -> str:
        return str(home.resolve() / LOG_FILE)

    def is_on(self) -> bool:
        switch = _read(_SWITCHES)
        return bool(_read(_RUN)) and not (isinstance(switch, bytes) and switch[0] % 2)

    def turn_on(self, job: Job, start_now: bool) -> None:
        if "WindowsApps" in Path(sys.base_prefix).parts:
            raise M3Error(
                "Windows hides what Microsoft Store's Python writes to the registry, so that "
                "Python cannot start at login. Install M3 with the one from python.org."
            )
        python, *arguments = python_command(__name__, str(job.home.resolve()))
        windowless = [str(Path(python).with_name("pythonw.exe")), *arguments]
        command = subprocess.list2cmdline(windowless)
        if len(command) > _LONGEST_COMMAND:
            raise M3Error(
                f"Windows runs no command of over {_LONGEST_COMMAND} characters at login. "
                f"Move M3 and M3_HOME to shorter paths than in: {command}"
            )
        saved = {"format": 1, "variables": job.variables, "arguments": job.arguments}
        (job.home / _JOB_FILE).write_text(json.dumps(saved, indent=2))
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, command)
        if start_now:
            start_child(windowless, stderr=subprocess.DEVNULL, cwd=Path.home())

    def turn_off(self) -> None:
        for name in (_RUN, _SWITCHES):
            with (
                suppress(FileNotFoundError),
                winreg.OpenKey(winreg.HKEY_CURRENT_USER, name, access=winreg.KEY_WRITE) as key,
            ):
                winreg.DeleteValue(key, _NAME)
        with suppress(Timeout), _running().acquire(_STOP_SECONDS):
            pass


def _read(name: str) -> object:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, name) as key:
        return winreg.QueryValueEx(key, _NAME)[0]
    return None


def _running() -> BaseFileLock:
    """One for the user, as the value is, whichever home it names."""
    return FileLock(user_runtime_path("m3", appauthor=False) / "autostart.lock")


def _stop_when_turned_off() -> None:
    """No Ctrl-C can reach a program without a console."""
    while _read(_RUN):
        time.sleep(1)
    signal.raise_signal(signal.SIGINT)


def _run(home: Path) -> None:
    saved = json.loads((home / _JOB_FILE).read_bytes())
    os.environ.update(saved["variables"])
    sys.argv[1:] = saved["arguments"]
    with _running().acquire(blocking=False):
        sys.stdout = sys.stderr = (home / LOG_FILE).open("w", 1, "utf-8")
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=_stop_when_turned_off, daemon=True).start()
        from m3_server.cli import main

        main()


if __name__ == "__main__":
    _run(Path(sys.argv[1]))
