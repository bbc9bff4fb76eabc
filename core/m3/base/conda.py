"""Installs conda-forge packages, so that Solr, Java and the parser need no set-up."""

import asyncio
import json
import shutil
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from m3.base.checksums import file_checksum
from m3.base.errors import M3Error

CHANNEL = "conda-forge"
_COMPLETE = ".m3-installed"


def is_installed(specs: Sequence[str], prefix: Path) -> bool:
    marker = prefix / _COMPLETE
    return marker.is_file() and marker.read_text().splitlines() == list(specs)


def install(specs: Sequence[str], prefix: Path, *, sha256: str | None = None) -> None:
    """Fills `prefix`, unless it holds these packages already. Safe to call from many processes.

    `sha256` pins one noarch package, which is only unpacked, without what it depends on. A Python
    package is then in `prefix/site-packages`.
    """
    if is_installed(specs, prefix):
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_name(f"{prefix.name}.lock")):
        if is_installed(specs, prefix):
            return
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            _run(_install(specs, prefix, sha256))
        except Exception as error:  # Rattler's errors have no common base.
            cause = str(error).strip().partition("\n")[0]
            raise M3Error(
                f"Could not fetch {', '.join(specs)} from {CHANNEL} ({cause}). "
                "Check the network connection and try again."
            ) from error
        (prefix / _COMPLETE).write_text("\n".join(specs))


def check(prefix: Path) -> None:
    """Reads every installed file, and raises an M3Error that gives the mend if one has changed."""
    try:
        is_whole = all(file_checksum(prefix / name) == digest for name, digest in _listed(prefix))
    except (FileNotFoundError, ValueError):
        is_whole = False
    if not is_whole:
        raise M3Error(f"{prefix} is damaged. Delete that folder and M3 will fetch it again.")


def _listed(prefix: Path) -> Iterator[tuple[str, str]]:
    """Each file's path and SHA-256, as its package lists them."""
    records = [json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json")]
    listings = [record["paths_data"] for record in records]
    for listing in listings or [json.loads((prefix / "info" / "paths.json").read_bytes())]:
        for file in listing["paths"]:
            if file["path_type"] == "hardlink":
                yield file["_path"], file.get("sha256_in_prefix") or file["sha256"]


def _run(work: Coroutine[None, None, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(work)
    else:  # As in a notebook.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, work).result()


async def _install(specs: Sequence[str], prefix: Path, sha256: str | None) -> None:
    import rattler
    from rattler.networking.middleware import RetryMiddleware
    from rattler.package_streaming import download_and_extract

    # Clients of our own, because Rattler's default one sends the user's saved credentials.
    client, patient = rattler.Client(), rattler.Client([RetryMiddleware()])
    cache = prefix.with_name(f"{prefix.name}.cache")
    gateway = rattler.Gateway(cache_dir=cache / "index", client=client)
    if sha256 is None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], specs, gateway, virtual_packages=machine)
        await rattler.install(
            records, prefix, cache_dir=cache / "packages", show_progress=False, client=patient
        )
    else:
        wanted = bytes.fromhex(sha256)
        found = await gateway.query([CHANNEL], [rattler.Subdir("noarch")], specs, recursive=False)
        urls = [record.url for source in found for record in source if record.sha256 == wanted]
        if not urls:
            raise LookupError("no build has the expected checksum")
        await download_and_extract(client, urls[0], prefix, wanted)
    shutil.rmtree(cache, ignore_errors=True)
