"""macOS: a launch agent."""

import os
import plistlib
import sys
import time
from pathlib import Path

from m3.base.errors import M3Error
from m3_server.autostart.job import LOG_FILE, Job, demand, remove_job_file, succeeds

assert sys.platform != "win32"

_LABEL = "local.m3"
_STOP_SECONDS = 30


class Launchd:
    def __init__(self) -> None:
        self._agent = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        self._session = f"gui/{os.getuid()}"

    def place(self) -> str:
        return str(self._agent)

    def output(self, home: Path) -> str:
        return str(home.resolve() / LOG_FILE)

    def is_on(self) -> bool:
        return self._agent.exists()

    def turn_on(self, job: Job, start_now: bool) -> None:
        agent = {
            "Label": _LABEL,
            "ProgramArguments": job.command,
            "EnvironmentVariables": job.variables,
            "RunAtLoad": True,
            # Not after every failure: launchd would try a port that is taken for ever.
            "KeepAlive": {"Crashed": True},
            # Other kinds are throttled, and a reader waits for each answer.
            "ProcessType": "Interactive",
            "StandardOutPath": self.output(job.home),
            "StandardErrorPath": self.output(job.home),
        }
        self._agent.parent.mkdir(parents=True, exist_ok=True)
        self._agent.write_bytes(plistlib.dumps(agent))
        try:
            if start_now:
                demand("launchctl", "bootstrap", self._session, str(self._agent))
        except M3Error:
            self._agent.unlink()
            raise

    def turn_off(self) -> None:
        service = f"{self._session}/{_LABEL}"
        succeeds("launchctl", "bootout", service)  # It returns before the job has ended.
        deadline = time.monotonic() + _STOP_SECONDS
        while succeeds("launchctl", "print", service) and time.monotonic() < deadline:
            time.sleep(0.2)
        if self._agent.exists():
            remove_job_file(self._agent)
