"""Assembles the commands. They import what is heavy only when they run."""

import io
import logging
import signal
import sys
from typing import Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import default_home
from m3_server import VERSION
from m3_server.cli import wiki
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every script.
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
        _exit_if_index_is_damaged()
        raise


def _exit_if_index_is_damaged() -> None:
    """Damage inside a file gets past opening, and can then surface as any error at all."""
    from m3.wikipedia.opening import open_wikipedia

    try:
        open_wikipedia(default_home(), solr=False, verify=True)
    except M3Error as error:
        sys.exit(f"m3: {error}")
