"""`m3 token`."""

from typing import Annotated

import typer

from m3.base.home import default_home


def token(
    renew: Annotated[
        bool, typer.Option("--renew", help="Replace it. The old one stops working at once.")
    ] = False,
) -> None:
    """Print or renew the token that the backend asks for."""
    from m3_server.service.pairing import read_token, renew_token

    typer.echo((renew_token if renew else read_token)(default_home()))
