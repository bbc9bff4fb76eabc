"""`m3 serve`."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import check_writable, default_home
from m3_server import DEFAULT_PORT
from m3_server.cli.options import NoBrowserOption, NoDownloadOption, SolrOption, SolrUrlOption
from m3_server.cli.waiting import wait_until
from m3_server.service.tuning import tune_process


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes any free port.")
    ] = DEFAULT_PORT,
    solr: SolrOption = None,
    solr_url: SolrUrlOption = None,
    no_download: NoDownloadOption = False,
    no_browser: NoBrowserOption = False,
) -> None:
    """Run the backend that the browser extension talks to."""
    from m3_server.service.pairing import copies_folder, upgrade_advice
    from m3_server.service.running import paired_backend
    from m3_server.service.token import read_token
    from m3_server.welcome.first_visit import first_welcome, welcome_url

    check_writable(home := default_home())
    first = paired_backend(home)
    if first and first.endswith(f":{port}"):
        raise M3Error(
            f"M3 is already running at {first}. "
            "Use that one, or stop it with Ctrl-C or `m3 autostart off`."
        )
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        welcome = stack.enter_context(first_welcome(home, wanted=not (no_browser or first)))
        tune_process()
        from m3.wikipedia.search.choice import SearchChoice
        from m3_server.http.backend import running_backend

        search = SearchChoice(solr, solr_url)
        backend = stack.enter_context(running_backend(home, port, search, download=not no_download))
        search.remember(home)
        if first or not _takes_pairing(stack, home):
            state = f"running at {first}" if first else "starting"
            advice = (
                f"Another M3 is already {state}, and the extension stays paired with it.\n"
                "To pair with this port, stop both and start this one again."
            )
        else:
            upgrade = upgrade_advice(home)
            extensions = backend.pair(copies_folder(home))
            advice = "\n\n".join(filter(None, [upgrade, how_to_load(extensions)]))
            if extensions:
                welcome(page := welcome_url(backend.url, read_token(home)))
                advice += f"\nThe same with pictures: {page}"
        typer.echo(f"M3 is listening on {backend.url}. Stop it with Ctrl-C.\n\n{advice}")
        wait_until()


def _takes_pairing(stack: contextlib.ExitStack, home: Path) -> bool:
    from m3_server.service.running import pairing_lock

    try:
        stack.enter_context(pairing_lock(home))
    except TimeoutError:
        return False
    return True


def how_to_load(folders: dict[str, Path], where: str = "X, Bluesky or Mastodon") -> str:
    from m3_server.service.pairing import NOT_BUILT

    if not folders:
        return NOT_BUILT
    lines = [
        f"Load the extension once, then open {where}:",
        "  Chrome, Edge, Brave: chrome://extensions > Developer mode > Load unpacked",
        f"    {folders['chromium']}",
    ]
    if "firefox" in folders:
        lines += [
            "  Firefox: about:debugging > This Firefox > Load Temporary Add-on",
            f"    {folders['firefox']}",
        ]
    return "\n".join(lines)
