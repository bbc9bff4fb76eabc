"""Ordinary files, as sites and tools write them."""

import io
from pathlib import Path

import pytest

from m3 import InputError
from m3.formats import read_posts

CASES = Path(__file__).parent / "cases"
SIX = [
    "Ferrari wins the Monza Grand Prix – what a day",
    "Ferrari takes pole, and it’s the Grand Prix at Monza",
    "What a Grand Prix for Ferrari in Monza today",
    "Green tea is the best tea at the café",
    "Brewing green tea leaves, slowly",
    "A cup of green tea at dawn",
]
STARTER = "My sourdough starter finally doubled overnight"


def records(name):
    return read_posts(CASES / name).post_records


def texts(name):
    return [record.text for record in records(name)]


@pytest.mark.parametrize(
    "name",
    [
        *("ig-insights.csv", "total-author.csv", "headerless.csv", "gforms.csv"),
        *("table.ods", "table.xls", "table.parquet"),
    ],
)
def test_a_table_gives_its_six_posts(name):
    assert texts(name) == SIX


@pytest.mark.parametrize("name", ["table.ods", "table.xls", "table.parquet", "bluesky.car"])
def test_half_a_file_is_called_damaged(name):
    content = (CASES / name).read_bytes()
    with pytest.raises(InputError, match="damaged or cut short"):
        read_posts(io.BytesIO(content[: len(content) // 2]))


def test_text_stands_in_where_full_text_is_empty():
    assert texts("ext-fulltext-sparse.csv") == [f"{SIX[0]} long", *SIX[1:]]


def test_a_long_post_has_its_whole_text_from_the_archive():
    found = records("x-long-post.zip")
    last = found[-1]
    assert (len(found), last.id, len(last.text)) == (9, "1750000000000000008", 405)
    assert last.cells["text"] == last.text


def test_reposts_and_quotes_are_completed_from_includes():
    found = records("x-v2-reposts.jsonl")
    assert len(found) == 10
    assert all(r.text.startswith("RT @sample_desk: ") and "…" not in r.text for r in found[:8])
    assert found[7].text.endswith("Swiatek is through to the semifinal in straight sets")
    assert found[8].context == "The rocket launch slipped to Thursday because of wind"


def test_zeeschuimer_gives_authors_and_dates():
    found = records("zeeschuimer.ndjson")
    assert (len(found), found[0].text) == (12, STARTER)
    assert {(r.author, r.created_at[:10]) for r in found} == {("sample_reader", "Mon Mar 02")}


def test_a_bluesky_repository_gives_its_posts_in_order():
    found = records("bluesky.car")
    assert (len(found), found[0].text, found[0].origin) == (12, STARTER, "own")
    assert found[0].url.endswith("/did:plc:aaaaaaaaaaaaaaaaaaaaaaaa/post/3kaaaaaaaaaa2")
    assert found[0].created_at == "2026-03-02T10:00:00.000Z"


def test_a_poll_has_its_options():
    assert records("mastodon-poll.json")[-1].context == "Sourdough loaf\nRye bread\nBaguettes"


def test_threads_has_its_accents_and_dates():
    found = records("threads.json")
    assert (len(found), found[0].text) == (8, "Beyoncé’s new album is on repeat 🎶")
    assert found[0].created_at == "1772445600"


def test_reddit_export_joins_title_and_body():
    found = records("reddit-export.csv")
    assert (len(found), found[0].text, found[0].links) == (
        12,
        STARTER,
        ("https://i.example/p.jpg",),
    )
    assert found[2].text == "Is 80% hydration too wet for a beginner's dough?"
    assert found[10].text == "Twenty aces and he still lost the match\nAny thoughts?"


def test_selftext_is_the_body():
    titles = ["Question", "Any advice?"] * 3
    assert texts("reddit-selftext.csv") == [f"{t}\n{b}" for t, b in zip(titles, SIX, strict=True)]


def test_twarc_escapes_line_breaks():
    assert texts("escaped-newlines.csv")[2] == "Guess what\nWimbledon queue is a mile long"


def test_stray_quotes_in_a_tsv_merge_no_rows():
    expected = ['"Best race ever, says…', *SIX[:2], 'My new laptop is 13"', SIX[3]]
    assert texts("tsv-unquoted.tsv") == expected


def test_commas_make_no_table_of_plain_text():
    assert texts("txt-comma.txt") == (CASES / "txt-comma.txt").read_text().splitlines()


def test_blank_lines_divide_posts_and_a_note_says_so():
    assert texts("multiline.txt") == [f"{text}\nsecond line of the same post" for text in SIX]
    assert "Blank lines" in read_posts(CASES / "multiline.txt").notes[0]
