"""`m3 autostart`."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import check_writable, default_home
from m3.base.system import check_cpp_runtime
from m3_server import DEFAULT_PORT
from m3_server.autostart.job import Job, Starter
from m3_server.cli.options import NoBrowserOption, NoDownloadOption

_START_SECONDS = 60

app = typer.Typer(no_args_is_help=True, help="Run the backend in the background, from login on.")


@app.command()
def on(
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1.")] = DEFAULT_PORT,
    no_download: NoDownloadOption = False,
    no_browser: NoBrowserOption = False,
) -> None:
    """Start it now and at each login. After an upgrade, run this again to restart it."""
    from m3_server.http.backend import listen
    from m3_server.service.pairing import NOT_BUILT, built_extension, upgrade_advice
    from m3_server.service.running import paired_backend
    from m3_server.service.token import read_token
    from m3_server.welcome.first_visit import first_welcome, welcome_url

    check_cpp_runtime()
    check_writable(home := default_home())
    if built_extension() is None:
        raise M3Error(NOT_BUILT)
    token, upgrade = read_token(home), upgrade_advice(home)
    arguments = ["serve", "--no-browser", *(["--no-download"] if no_download else [])]
    if port != DEFAULT_PORT:
        arguments += ["--port", str(port)]

    starter = _starter()
    if not (paired_backend(home) or "").endswith(f":{port}"):
        listen(port).close()  # A port that is taken is named here, while the old job still runs.
    starter.turn_off()
    in_terminal = paired_backend(home)
    starter.turn_on(Job(home, arguments), start_now=not in_terminal)
    typer.echo(f"M3 will start at each login, from {starter.place()}.")
    if in_terminal:
        typer.echo(f"The one that you started at {in_terminal} serves until you stop it.")
        return
    url = _wait_for_backend(home, port, starter)
    typer.echo(f"It is running now. How to load the extension: {welcome_url(url, token)}")
    if upgrade:
        typer.echo(upgrade)
    with first_welcome(home, wanted=not no_browser) as welcome:
        welcome(welcome_url(url, token))


@app.command()
def off() -> None:
    """Stop it, and no longer start it at login."""
    _starter().turn_off()
    typer.echo("M3 will not start at login.")


@app.command()
def status() -> None:
    """Say whether it starts at login, and whether it is running."""
    from m3_server.service.running import paired_backend

    starter, home = _starter(), default_home()
    if starter.is_on():
        typer.echo(f"Autostart is on, from {starter.place()}. Output: {starter.output(home)}")
    else:
        typer.echo("Autostart is off. `m3 autostart on` starts M3 at each login.")
    url = paired_backend(home)
    typer.echo(f"M3 is running at {url}." if url else "M3 is not running.")


def _starter() -> Starter:
    if sys.platform == "win32":
        from m3_server.autostart.registry import Registry

        return Registry()
    if sys.platform == "darwin":
        from m3_server.autostart.launchd import Launchd

        return Launchd()
    from m3_server.autostart.systemd import Systemd

    return Systemd()


def _wait_for_backend(home: Path, port: int, starter: Starter) -> str:
    from m3_server.service.running import paired_backend

    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        if (url := paired_backend(home)) and url.endswith(f":{port}"):
            return url
        time.sleep(0.2)
    raise M3Error(f"It has not started. Its output says why: {starter.output(home)}")
