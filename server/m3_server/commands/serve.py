"""`m3 serve`."""

import contextlib
import time
from pathlib import Path
from typing import Annotated

import typer

from m3.errors import M3Error
from m3.home import default_home
from m3_server import DEFAULT_PORT


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes any free port.")
    ] = DEFAULT_PORT,
    solr: Annotated[bool | None, typer.Option("--solr", help="Use Solr")] = None,
    solr_url: Annotated[str | None, typer.Option(help="Use this Solr")] = None,
    no_download: Annotated[
        bool, typer.Option("--no-download", help="Do not fetch Wikipedia when there is none.")
    ] = False,
) -> None:
    """Run the backend that the browser extension talks to."""
    from filelock import FileLock, Timeout

    from m3_server.backend import running_backend
    from m3_server.pairing import paired_url

    home = default_home()
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home / "serve.lock", blocking=False))
            first = None
        except Timeout:
            first = paired_url(home / "extension" / "chromium") or f"http://127.0.0.1:{port}"
        if first and first.endswith(f":{port}"):
            raise M3Error(
                f"M3 is already running at {first}. Use that one, or stop it first with Ctrl-C."
            )
        backend = stack.enter_context(
            running_backend(home, port, solr=solr, solr_url=solr_url, download=not no_download)
        )
        if first:
            advice = (
                f"Another M3 is already running at {first}, and the extension stays paired with "
                "it.\nTo pair with this port, stop both and start this one again."
            )
        else:
            advice = how_to_load(backend.pair(home / "extension"))
        typer.echo(f"M3 is listening on {backend.url}. Stop it with Ctrl-C.\n\n{advice}")
        with contextlib.suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)


def how_to_load(folders: dict[str, Path], where: str = "X, Bluesky or Mastodon") -> str:
    if not folders:
        return "The extension is not built. Start M3 with scripts/run, which builds it."
    lines = [
        f"Load the extension once, then open {where}:",
        "  Chrome, Edge, Brave: chrome://extensions > Developer mode > Load unpacked",
        f"    {folders['chromium']}",
    ]
    if "firefox" in folders:
        lines += [
            "  Firefox: about:debugging > This Firefox > Load Temporary Add-on",
            f"    {folders['firefox'] / 'manifest.json'}",
        ]
    return "\n".join(lines)
