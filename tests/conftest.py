import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# Every test gets a home of its own, but models and Solr are fetched once.
os.environ.setdefault("M3_DOWNLOADS", str(ROOT / ".cache" / "downloads"))
# No test may reach the real dump server, or a developer's own Solr. Nothing serves on port 0.
os.environ["M3_DUMPS_URL"] = "http://127.0.0.1:0"
os.environ.pop("M3_SOLR_URL", None)
# Nor may a first start open its welcome page in the developer's browser.
os.environ["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c "" %s'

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
