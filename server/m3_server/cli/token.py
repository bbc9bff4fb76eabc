"""`m3 token`."""

from typing import Annotated

import typer

from m3.base.home import default_home
from m3_server import DEFAULT_PORT


def token(
    renew: Annotated[
        bool, typer.Option("--renew", help="Replace it. The old one stops working at once.")
    ] = False,
    code: Annotated[
        bool, typer.Option("--code", help="With the address, to paste into the extension.")
    ] = False,
) -> None:
    """Print or renew the token that the backend asks for."""
    from m3_server.service.pairing import last_paired_url
    from m3_server.service.token import read_token, renew_token

    home = default_home()
    secret = (renew_token if renew else read_token)(home)
    url = last_paired_url(home) or f"http://127.0.0.1:{DEFAULT_PORT}"
    typer.echo(f"{secret}@{url.removeprefix('http://')}" if code else secret)
