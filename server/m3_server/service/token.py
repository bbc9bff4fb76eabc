"""The secret that a backend asks of its callers."""

import secrets
from pathlib import Path

from m3.base.errors import M3Error
from m3_server.service.pairing import give_new_token
from m3_server.service.private_files import is_exposed, write_private


def read_token(home: Path) -> str:
    """Makes one if there is none, or if other users could have read it."""
    path = home / "token"
    try:
        token = "" if is_exposed(path) else path.read_text("ascii", errors="ignore").strip()
    except FileNotFoundError:
        token = ""
    return token or renew_token(home)


def renew_token(home: Path) -> str:
    """The old token stops working at once, and the paired extensions get the new one."""
    token = secrets.token_hex(32)  # One that began with a dash would read as an option.
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_private(home / "token", token.encode())
    if is_exposed(home / "token"):
        raise M3Error(
            f"The disk of {home} cannot keep a file from other users, so the token is not safe "
            "there. Set M3_HOME to a folder on another disk."
        )
    give_new_token(home, token)
    return token
