"""Linux: a unit of the user's own systemd."""

from pathlib import Path

from platformdirs import user_config_path

from m3.base.errors import M3Error
from m3_server.autostart.job import Job, demand, remove_job_file, succeeds

_NAME = "m3.service"
_SYSTEMCTL = ("systemctl", "--user")
_UNIT = """\
# Written by `m3 autostart on`.
[Unit]
Description=M3: topics for your timeline
StartLimitIntervalSec=300
StartLimitBurst=5

[Service]
Environment={variables}
ExecStart={python} {arguments}
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
"""


class Systemd:
    def __init__(self) -> None:
        self._unit = user_config_path() / "systemd" / "user" / _NAME

    def place(self) -> str:
        return str(self._unit)

    def output(self, home: Path) -> str:
        return "`journalctl --user -u m3`"

    def is_on(self) -> bool:
        return self._unit.exists() and succeeds(*_SYSTEMCTL, "is-enabled", _NAME)

    def turn_on(self, job: Job, start_now: bool) -> None:
        self._unit.parent.mkdir(parents=True, exist_ok=True)
        self._unit.write_text(_unit(job), "utf-8")
        try:
            demand(*_SYSTEMCTL, "daemon-reload")
            demand(*_SYSTEMCTL, "enable", *(["--now"] if start_now else []), _NAME)
        except M3Error:
            self.turn_off()
            raise

    def turn_off(self) -> None:
        if self._unit.exists():
            succeeds(*_SYSTEMCTL, "disable", "--now", _NAME)
            succeeds(*_SYSTEMCTL, "reset-failed", _NAME)
            remove_job_file(self._unit)
            succeeds(*_SYSTEMCTL, "daemon-reload")


def _unit(job: Job) -> str:
    python, *arguments = job.command
    return _UNIT.format(
        variables=" ".join(_quoted(f"{name}={value}") for name, value in job.variables.items()),
        python=_quoted(python),
        arguments=" ".join(arguments),
    )


def _quoted(text: str) -> str:
    escapes = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "%": "%%"}
    return f'"{text.translate(str.maketrans(escapes))}"'
