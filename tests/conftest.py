import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# Every test gets a home of its own, but models and Solr are fetched once.
os.environ.setdefault("M3_DOWNLOADS", str(ROOT / ".cache" / "downloads"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def chromium_path():
    """None leaves the choice to Playwright, whose own Chromium scripts/test then installs."""
    return shutil.which("chromium") or shutil.which("chromium-browser")
