import csv
import json

import pytest
from paper_samples import TEXTS, TOPICS, import_wikipedia
from typer.testing import CliRunner

from m3 import M3Error
from m3.papers.evaluation.clustering import REPRESENTATIONS
from m3_server.cli.commands import app


@pytest.fixture(scope="module")
def home_with_wikipedia(tmp_path_factory):
    return import_wikipedia(tmp_path_factory.mktemp("home"))


@pytest.fixture
def m3(home_with_wikipedia, tmp_path, monkeypatch):
    monkeypatch.setenv("M3_HOME", str(home_with_wikipedia))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def write_posts(rows, header=("text", "topic")):
    with open("posts.csv", "w", newline="") as file:  # noqa: PTH123
        csv.writer(file).writerows([header, *rows])


def test_link_prints_mention_concept_and_confidence(m3):
    [line] = m3("link", "We adore Colin Firth").stdout.splitlines()
    mention, concept, confidence, _ = line.split("  ")
    assert mention == concept == "Colin Firth"
    assert 0.3 <= float(confidence) <= 1
    found = json.loads(
        m3("link", "MS Windows Xbox", "--linker", "paper", "--format", "json").stdout
    )
    assert [link["concept"] for link in found] == ["Microsoft", "Windows", "Xbox"]


def test_evaluate_prints_the_tables_and_writes_a_report_without_posts(m3, tmp_path):
    topics = [topic.replace("bread", "<b>bread") for topic in TOPICS]
    write_posts([*zip(TEXTS, topics, strict=True), ("No topic here", ""), ("🎉", "Chess ")])
    printed = m3("evaluate", "posts.csv", "--runs", "2", "--method", "m3,theta=0.2").stdout

    assert printed.startswith("13 posts of 3 topics, from the file's 14.")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in printed.splitlines()]
    first_cells = [row[0] for row in rows if row]
    for name in (*REPRESENTATIONS, "m3,theta=0.2", "auto", "kphrase", "concepts-categories"):
        assert name in first_cells
    # Every post with words is in its right cluster, and the emoji is alone: (4 + 4 + 5 * 8/9) / 13.
    assert next(row for row in rows if row[:1] == ["bow"])[1] == "0.957 ±0.000"
    assert any(row[:1] == ["volcano"] and row[1].startswith("Volcano †") for row in rows)

    page = (tmp_path / "posts-evaluation.html").read_text()
    assert page.count("<img") == 6
    assert "&lt;b&gt;bread" in page
    assert not any(text in page for text in TEXTS)


@pytest.mark.parametrize(
    ("header", "topics", "options", "cause"),
    [
        (("text", "label"), TOPICS, [], "The columns are: text, label.*--topic-column"),
        (("text", "topic"), ["same"] * 12, [], "two topics or more"),
        (("text", "topic"), TOPICS, ["-o", "posts.csv"], "end posts.csv in .html"),
        (("text", "topic"), TOPICS, ["--method", "m4"], "no method 'm4'"),
    ],
)
def test_evaluate_names_what_is_wrong(m3, header, topics, options, cause):
    write_posts(zip(TEXTS, topics, strict=True), header)
    with pytest.raises(M3Error, match=cause):
        m3("evaluate", "posts.csv", *options)


def test_evaluate_refuses_to_give_figures_without_wikipedia(m3, monkeypatch, tmp_path):
    monkeypatch.setenv("M3_HOME", str(tmp_path))
    write_posts(zip(TEXTS, TOPICS, strict=True))
    with pytest.raises(M3Error, match="m3 wiki download"):
        m3("evaluate", "posts.csv")
