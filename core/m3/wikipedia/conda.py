"""Installs conda-forge packages, so that Solr, Java and the parser need no set-up."""

import asyncio
import shutil
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from m3.base.errors import M3Error

CHANNEL = "conda-forge"
_COMPLETE = ".m3-installed"


def is_installed(specs: Sequence[str], prefix: Path) -> bool:
    marker = prefix / _COMPLETE
    return marker.is_file() and marker.read_text().splitlines() == list(specs)


def install(specs: Sequence[str], prefix: Path, *, dependencies: bool = True) -> None:
    """Fills `prefix`, unless it holds these packages already. Safe to call from many processes.

    Without dependencies they are only unpacked: a Python package is in `prefix/site-packages`.
    """
    if is_installed(specs, prefix):
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_name(f"{prefix.name}.lock")):
        if is_installed(specs, prefix):
            return
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            _run(_install(specs, prefix, dependencies))
        except Exception as error:  # Rattler's errors have no common base.
            cause = str(error).strip().partition("\n")[0]
            raise M3Error(
                f"Could not fetch {', '.join(specs)} from {CHANNEL} ({cause}). "
                "Check the network connection and try again."
            ) from error
        (prefix / _COMPLETE).write_text("\n".join(specs))


def _run(work: Coroutine[None, None, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(work)
    else:  # As in a notebook.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, work).result()


async def _install(specs: Sequence[str], prefix: Path, dependencies: bool) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    cache = prefix.with_name(f"{prefix.name}.cache")
    gateway = rattler.Gateway(cache_dir=cache / "index")
    if dependencies:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], specs, gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
    else:
        platforms = [rattler.Subdir.current(), rattler.Subdir("noarch")]
        for spec in specs:
            found = await gateway.query([CHANNEL], platforms, [spec], recursive=False)
            builds = [record for source in found for record in source]
            if not builds:
                raise LookupError("no such package")
            newest = max(builds, key=lambda record: (record.version, record.build_number))
            await download_and_extract(rattler.Client(), newest.url, prefix, newest.sha256)
    shutil.rmtree(cache, ignore_errors=True)
