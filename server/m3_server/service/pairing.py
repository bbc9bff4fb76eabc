"""The token, and copies of the extension that know it."""

import json
import os
import secrets
import shutil
import tempfile
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

BROWSERS = {"chromium": "chrome-mv3", "firefox": "firefox-mv3"}
PAIRING_FILE = "pairing.json"
NOT_BUILT = "The extension is not built. Start M3 with scripts/run, which builds it."
_PACKAGE = Path(__file__).parents[1]


def read_token(home: Path) -> str:
    """Makes one if there is none, or if other users could have read it."""
    path = home / "token"
    try:
        exposed = os.name == "posix" and path.stat().st_mode & 0o077
        token = "" if exposed else path.read_text("ascii", errors="ignore").strip()
    except FileNotFoundError:
        token = ""
    return token or renew_token(home)


def renew_token(home: Path) -> str:
    """The old token stops working at once, and the paired extensions get the new one."""
    token = secrets.token_hex(32)  # One that began with a dash would read as an option.
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    _write_private(home / "token", token)
    for browser in BROWSERS:
        folder = home / "extension" / browser
        if url := _paired_url(folder):
            _write_pairing(folder, url, token)
    return token


def built_extension() -> Path | None:
    """A wheel carries the extension. In a checkout it lies where `npm run build` leaves it."""
    folders = (_PACKAGE / "extension", _PACKAGE.parents[1] / "extension" / ".output")
    return next((folder for folder in folders if (folder / BROWSERS["chromium"]).is_dir()), None)


def pair_extensions(into: Path, url: str, token: str) -> dict[str, Path]:
    """Copies the extension for each browser that it is built for, and returns their folders."""
    built = built_extension()
    folders = {}
    for browser, build in BROWSERS.items():
        if built and (built / build).is_dir():
            folder = folders[browser] = into / browser
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(built / build, folder)
            _write_pairing(folder, url, token)
    return folders


def pairing_lock(home: Path) -> BaseFileLock:
    """Held by the one backend that the extension in `home` is paired with."""
    return FileLock(home / "serve.lock", blocking=False)


def paired_backend(home: Path) -> str | None:
    """The address of that backend, if it is running."""
    url = _paired_url(home / "extension" / "chromium")
    if url:
        try:
            with pairing_lock(home):
                return None
        except Timeout:
            pass
    return url


def _paired_url(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / PAIRING_FILE).read_bytes())["url"])
    except (OSError, ValueError, KeyError):
        return None


def _write_pairing(folder: Path, url: str, token: str) -> None:
    _write_private(folder / PAIRING_FILE, json.dumps({"url": url, "token": token}))


def _write_private(path: Path, text: str) -> None:
    # A temporary file is its owner's alone from the start, and no reader sees it half written.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)
