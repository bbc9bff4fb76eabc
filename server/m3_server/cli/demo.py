"""`m3 demo`."""

import contextlib
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import default_home
from m3_server.cli.waiting import wait_until


def demo(
    browser: Annotated[
        str | None, typer.Option(help="The browser to open: Chromium, Chrome, Edge or Firefox.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only serve, and say how to load the extension.")
    ] = False,
) -> None:
    """Try M3 on a sample feed, with no account."""
    from m3_server.cli.serve import how_to_load
    from m3_server.demo.browsers import find_browser, open_browser, visible_folder
    from m3_server.demo.sample_feed import serving_feed
    from m3_server.http.backend import running_backend
    from m3_server.service.pairing import NOT_BUILT

    program = None if no_browser else browser or find_browser()
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        # Paired in a folder of its own, so that the extension in daily use keeps its backend.
        parent = visible_folder(program) if program else None
        scratch = tempfile.TemporaryDirectory("", "m3-demo-", parent, ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(scratch))
        extensions = stack.enter_context(running_backend(default_home())).pair(folder)
        if not extensions:
            raise M3Error(NOT_BUILT)
        url = stack.enter_context(serving_feed())
        typer.echo(f"The sample feed is at {url}")

        window = None
        if program:
            try:
                window = stack.enter_context(
                    open_browser(program, url, extensions, folder / "profile")
                )
            except M3Error as error:
                typer.echo(error)
        if window:
            typer.echo("It is open in a browser window. Close that, or press Ctrl-C, to stop.")
            wait_until(lambda: window.poll() is not None)
            return
        typer.echo(f"{how_to_load(extensions, 'that address')}\nPress Ctrl-C to stop.")
        wait_until()
