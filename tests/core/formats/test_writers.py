import csv
import io
import os

import pytest

from m3 import Overview, Topic
from m3.base.atomic import write_whole
from m3.formats import read_posts
from m3.formats.report.dates import parse_dates
from m3.formats.write.spreadsheet import inert, to_csv

MARCH_2 = 1709337600


def test_csv_keeps_every_row_and_column_and_adds_the_topic():
    reading = read_posts(io.BytesIO(b'text;Topic;=x\n"A &amp; B";mine;-5\n;blank;\nC;;@SUM(A1)\n'))
    tea = Topic("t1", "+Tea", ["1"], subtopics=[Topic("t1.1", "Green", ["1"])])
    assert list(csv.reader(io.StringIO(to_csv(reading, Overview([tea], ["3"]))))) == [
        ["text", "Topic", "'=x", "m3_topic", "subtopic", "topic_id"],
        ["A &amp; B", "mine", "-5", "'+Tea", "Green", "t1"],
        ["", "blank", "", "", "", ""],
        ["C", "", "'@SUM(A1)", "", "", ""],
    ]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1"])
def test_no_cell_can_run_as_a_formula(cell):
    assert inert(cell) == f"'{cell}"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "out.csv"
    path.touch(0o600)
    write_whole(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-02",
        "2024-03-02T01:00:00+01:00",
        "Sat Mar 02 00:00:00 +0000 2024",
        "2 March 2024",
        "2024/03/02",
        "02.03.2024",
        "1709337600000",
        "45353",
    ],
)
def test_dates_in_their_usual_forms(written):
    assert parse_dates([written, ""]) == ([MARCH_2, None], None)


def test_other_dates_settle_whether_the_day_comes_first():
    assert parse_dates(["02/03/2024", "13/03/2024"])[0][0] == MARCH_2
    assert parse_dates(["03/02/2024", "03/13/2024"])[0][0] == MARCH_2


@pytest.mark.parametrize("written", ["02/03/2024", "yesterday", "10:30"])
def test_a_date_is_never_guessed(written):
    times, caveat = parse_dates([written])
    assert times == [None]
    assert written in caveat


def test_an_ambiguous_date_costs_no_other():
    times, caveat = parse_dates(["02/03/2024", "1709337600", "yesterday"])
    assert times == [None, 1709337600, None]
    assert "02/03/2024 could begin with the day or the month" in caveat
    assert "could not be read: 1, such as 'yesterday'" in caveat
