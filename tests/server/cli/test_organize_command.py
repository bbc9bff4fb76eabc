import csv
import json
import os
import signal
import subprocess
import sys

import pytest
from backends import RACING, TEA, as_posts, environment, m3

JSON_LINES = "".join(json.dumps(post) + "\n" for post in as_posts(TEA + RACING))


def test_json_is_the_http_answer(tmp_path, client):
    result = m3(tmp_path, "organize", "--format", "json", stdin=JSON_LINES)
    answer = client.post("/v1/organize", json={"posts": as_posts(TEA + RACING)}).json
    assert json.loads(result.stdout) == answer


def test_the_overview_counts_skipped_rows_and_prints_no_escape_codes(tmp_path):
    texts = [f"\x1b]0;title\x07[bold]{text}" for text in TEA]
    result = m3(tmp_path, "organize", "-", stdin=json.dumps(as_posts([*texts, ""])))
    assert "3 posts, 1 topic, 0 ungrouped." in result.stdout
    assert "[bold]" in result.stdout
    assert "\x1b" not in result.stdout
    assert "Skipped 1 item with no text." in result.stderr
    assert "m3 wiki download" in result.stderr


def test_the_output_name_chooses_the_format(tmp_path):
    m3(tmp_path, "organize", "-o", tmp_path / "out.csv", stdin=JSON_LINES)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["text"] for row in rows] == TEA + RACING
    assert len({row["topic"] for row in rows}) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "No such file"),
        (["posts.csv", "-o", "posts.csv"], "is being read"),
        (["posts.csv", "-o", "absent/out.csv"], "folder is missing"),
        (["posts.csv", "-o", "out.xlsx"], "add --format"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.csv").write_text("text\nTea\n")
    result = m3(tmp_path, "organize", *arguments)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (1, True)
    assert (tmp_path / "posts.csv").read_text() == "text\nTea\n"


def test_progress_shows_and_ctrl_c_leaves_nothing(tmp_path):
    posts = tmp_path / "posts.txt"
    posts.write_text("".join(f"Post {n} is about {n * 7919:x} things\n" for n in range(50_000)))
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "m3_server", "organize", posts, "-o", tmp_path / "out.html"],
        stderr=terminal,
        env=environment(tmp_path, TERM="xterm"),
        # A suite run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"Cleaning" not in shown:
        shown += os.read(screen, 4096)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"Traceback" not in os.read(screen, 2**16)
    os.close(screen)
    assert list(tmp_path.iterdir()) == [posts]


def test_help_loads_nothing_heavy(tmp_path):
    result = m3(tmp_path, "--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "flask", "requests", "playwright"})
