"""Fetches a model's files from the Hugging Face hub: pinned, verified and anonymous."""

import logging
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from m3.base.checksums import file_checksum
from m3.base.errors import M3Error

_under_way: dict[Path, int] = {}
"""The size that each download of this process will have, by the folder that it is staged in."""


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str
    checksums: Mapping[str, str]
    """The SHA-256 of each file that is needed, by its path in the repository."""


def fetch_model(model: HubModel, downloads: Path) -> Path:
    """The folder with the model's files. Once they are there the hub is never asked again."""
    folder = downloads / f"{model.repository.replace('/', '--')}--{model.revision[:12]}"
    for name in model.checksums:
        if not (folder / name).is_file():
            try:
                _fetch_file(model, name, folder)
            except OSError as error:
                raise M3Error(
                    f"The model {model.repository} cannot be saved in {downloads} "
                    f"({error.strerror}). Set M3_DOWNLOADS to a folder that can be written."
                ) from error
    return folder


def check_model(model: HubModel, downloads: Path) -> None:
    """Reads every file, and raises an M3Error that gives the mend if one has changed."""
    folder = fetch_model(model, downloads)
    for name, checksum in model.checksums.items():
        if file_checksum(folder / name) != checksum:
            raise M3Error(f"{folder / name} is damaged. Delete it and M3 will fetch it again.")


def download_progress() -> tuple[int, int]:
    """The bytes so far and in all of what this process is fetching."""
    sizes, done = _under_way.copy(), 0
    for folder in sizes:
        with suppress(OSError):  # It has just ended.
            done += sum(path.stat().st_size for path in folder.rglob("*.incomplete"))
    return done, sum(sizes.values())


def _fetch_file(model: HubModel, name: str, folder: Path) -> None:
    target = folder / name
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "fetch.lock"):
        if target.is_file():  # Another process fetched it meanwhile.
            return
        staging = folder / "unverified"
        try:
            fetched = _download(model, name, staging)
            if file_checksum(fetched) != model.checksums[name]:
                raise M3Error(
                    f"The download of {name} from {model.repository} does not match its checksum, "
                    "and was deleted. Try again, or on another network."
                )
            fetched.replace(target)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _download(model: HubModel, name: str, folder: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    # The client warns of each retry, and of having no token.
    log = logging.getLogger("huggingface_hub")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        # One try first: with no network, the download itself retries for half a minute.
        url = hf_hub_url(model.repository, name, revision=model.revision)
        size = get_hf_file_metadata(url, token=False).size or 0
        _under_way[folder] = size
        path = hf_hub_download(
            model.repository, name, revision=model.revision, token=False, local_dir=folder
        )
    except Exception as error:  # The client lets its HTTP library's errors through.
        if isinstance(error, OSError) and error.errno:  # The disk's fault, not the network's.
            raise
        raise M3Error(
            f"The model {model.repository} is missing and could not be fetched from Hugging Face. "
            "Connect to the internet and try again."
        ) from error
    finally:
        _under_way.pop(folder, None)
        log.setLevel(level)
    return Path(path)
