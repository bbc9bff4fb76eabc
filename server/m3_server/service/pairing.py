"""Copies of the extension that know a backend's address and token."""

import filecmp
import io
import json
import logging
import zipfile
from pathlib import Path

from m3_server.service.private_files import write_private

BROWSERS = {"chromium": "chrome-mv3", "firefox": "firefox-mv3"}
FIREFOX_ZIP = "firefox.zip"
"""A Snap or Flatpak Firefox sees only the one file that its user picks."""
PAIRING_FILE = "pairing.json"
BUILD_FILE = "build.json"
NOT_BUILT = "The extension is not built. Start M3 with scripts/run, which builds it."
_PACKAGE = Path(__file__).parents[1]

log = logging.getLogger("m3")


def built_extension() -> Path | None:
    """A wheel carries the extension. In a checkout it lies where `npm run build` leaves it."""
    folders = (_PACKAGE / "extension", _PACKAGE.parents[1] / "extension" / ".output")
    return next((folder for folder in folders if (folder / BROWSERS["chromium"]).is_dir()), None)


def copies_folder(home: Path) -> Path:
    return home / "extension"


def pair_extensions(into: Path, url: str, token: str) -> dict[str, Path]:
    """Copies the extension for each browser that it is built for. Returns what each loads."""
    built = built_extension()
    for browser, build in BROWSERS.items():
        if built and (built / build).is_dir():
            _mirror(built / build, into / browser)
            _write_pairing(into / browser, url, token)
    return paired_extensions(into) if built else {}


def give_new_token(home: Path, token: str) -> None:
    for browser in BROWSERS:
        folder = copies_folder(home) / browser
        if url := _paired_url(folder):
            _write_pairing(folder, url, token)


def paired_extensions(folder: Path) -> dict[str, Path]:
    """By real paths: Microsoft Store's Python sees its files where no browser does."""
    paths = {"chromium": folder / "chromium", "firefox": folder / FIREFOX_ZIP}
    return {browser: path.resolve() for browser, path in paths.items() if path.exists()}


def upgrade_advice(home: Path) -> str:
    """What to press, if pairing now would replace another build of the extension."""
    built, paired = built_extension(), copies_folder(home) / "chromium"
    if not built or not paired.is_dir():
        return ""
    if not (paired / BUILD_FILE).exists():
        step = "Press M3's reload button on the browser's extensions page."
    elif filecmp.cmp(paired / BUILD_FILE, built / BROWSERS["chromium"] / BUILD_FILE, False):
        return ""
    else:
        step = "It reloads itself. If Firefox has the zip, press Reload in about:debugging."
    return f"The extension is upgraded. {step} Then reload your open feeds."


def last_paired_url(home: Path) -> str | None:
    return _paired_url(copies_folder(home) / "chromium")


def _paired_url(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / PAIRING_FILE).read_bytes())["url"])
    except (OSError, ValueError, KeyError):
        return None


def _files_in(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def _mirror(build: Path, folder: Path) -> None:
    """File by file, since a browser that starts at login drops an extension that it cannot find."""
    names = _files_in(build)
    # The extension reloads itself when the build's name changes, so the rest must be there.
    for name in sorted(names, key=lambda name: name == Path(BUILD_FILE)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_private(folder / name, (build / name).read_bytes())
    for stale in set(_files_in(folder)) - {*names, Path(PAIRING_FILE)}:
        (folder / stale).unlink(missing_ok=True)


def _write_pairing(folder: Path, url: str, token: str) -> None:
    write_private(folder / PAIRING_FILE, json.dumps({"url": url, "token": token}).encode())
    if folder.name == "firefox":
        try:
            write_private(archive := folder.with_name(FIREFOX_ZIP), _zipped(folder))
        except PermissionError:  # On Windows, while Firefox has it loaded.
            log.warning("%s is in use and out of date. Close Firefox, and restart M3.", archive)


def _zipped(folder: Path) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in _files_in(folder):
            archive.writestr(zipfile.ZipInfo(name.as_posix()), (folder / name).read_bytes())
    return content.getvalue()
