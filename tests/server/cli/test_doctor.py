"""The commands on a home that is damaged, or only read-only."""

import os
import shutil
import subprocess
import sys

import pytest
from backends import environment, m3
from paper_samples import PAGES, TEXTS
from small_wikipedia import import_pages


def test_a_changed_byte_and_a_cut_file(tmp_path):
    (anchors,) = import_pages(tmp_path, PAGES).glob("wikipedia/index_*/anchors")
    anchors.write_bytes(b"?" + anchors.read_bytes()[1:])
    result = m3(tmp_path, "doctor")
    (fault,) = [line for line in result.stdout.splitlines() if line.startswith("FIX  Wikipedia")]
    assert result.returncode == 1
    assert "anchors has changed" in fault

    os.truncate(anchors, anchors.stat().st_size // 2)
    result = m3(tmp_path, "organize", "-", stdin="\n".join(TEXTS))
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "damaged" in line
    assert "m3 wiki download" in line


def test_damage_that_gets_past_opening_gives_no_traceback(tmp_path):
    (bounds,) = import_pages(tmp_path, PAGES).glob("wikipedia/index_*/senses.bounds")
    bounds.write_bytes(bytes(bounds.stat().st_size - 8) + bounds.read_bytes()[-8:])
    (line,) = m3(tmp_path, "link", "Bill Gates founded Microsoft").stderr.splitlines()
    assert "senses.bounds has changed" in line


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_home_is_searched_and_is_not_called_damaged(tmp_path):
    # Root would write in spite of permissions, so it gives that right up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if unprivileged and (not shutil.which("setpriv") or subprocess.call([*unprivileged, "true"])):
        pytest.skip("root cannot give up its rights here")
    home = import_pages(tmp_path / "home", PAGES)
    subprocess.run(["chmod", "-R", "a-w", home], check=True)

    def run(*arguments):
        command = [*unprivileged, sys.executable, "-m", "m3_server", *arguments]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
        return subprocess.run(command, input="\n".join(TEXTS), env=environment(home), **options)

    organized = run("organize", "-", "--method", "wiki")
    assert (organized.returncode, organized.stderr) == (0, "")
    assert any(title in organized.stdout for title in ("Stromboli", "Mount Etna", "Gambit"))
    assert "cannot be written. Set M3_HOME" in run("serve", "--port", "0", "--no-download").stderr
