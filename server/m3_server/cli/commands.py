"""Assembles the commands. They import what is heavy only when they run."""

import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import default_home
from m3.base.system import check_cpp_runtime
from m3_server import VERSION
from m3_server.cli import autostart, wiki
from m3_server.cli.demo import demo
from m3_server.cli.doctor import doctor
from m3_server.cli.evaluate import evaluate
from m3_server.cli.link import link
from m3_server.cli.organize import organize
from m3_server.cli.serve import serve
from m3_server.cli.token import token

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Plain help appears at once, and a plain traceback shows no variables, which may hold posts.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (serve, demo, organize, link, evaluate, doctor, token):
    app.command()(command)
app.add_typer(autostart.app, name="autostart")
app.add_typer(wiki.app, name="wiki")


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"m3 {VERSION}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Turn a microblog timeline into named topics, on your own computer."""


def main() -> None:
    _set_up_output()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("m3").setLevel(logging.INFO)
    # A service manager's stop is a Ctrl-C: Solr stops too, and half-written files are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="m3")
    except M3Error as error:
        sys.exit(f"m3: {error}")
    except OSError as error:
        sys.exit(f"m3: {error.filename}: {error.strerror}" if error.filename else f"m3: {error}")
    except Exception:
        _exit_if_cause_is_known()
        raise


def _set_up_output() -> None:
    # Windows would write pipes and files in a code page that lacks most scripts.
    is_unicode = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Not every terminal can show every script.
            stream.reconfigure(encoding="utf-8" if is_unicode else None, errors="replace")


def _exit_if_cause_is_known() -> None:
    """A missing runtime, or damage inside a file of the index, can surface as any error at all."""
    try:
        check_cpp_runtime()
        from m3.wikipedia.opening import open_wikipedia
        from m3.wikipedia.search.choice import EMBEDDED

        open_wikipedia(default_home(), EMBEDDED, verify=True)
    except M3Error as error:
        sys.exit(f"m3: {error}")
