"""The small inputs of cases/, each of which stands for a kind of fault."""

import json
from pathlib import Path

import pytest

from m3 import Post, Subject

CASES = Path(__file__).with_name("cases")


def lines(name):
    return (CASES / name).read_text("utf-8").splitlines()


def groups(overview):
    return sorted(sorted(map(int, topic.post_ids)) for topic in overview.topics)


MUTES = [json.loads(line) for line in lines("mutes.jsonl")]


@pytest.mark.parametrize("case", MUTES, ids=[f"{case['kind']}-{n}" for n, case in enumerate(MUTES)])
def test_a_mute_folds_what_it_should(bare_organizer, case):
    post = Post("1", case["text"], context=case.get("context"))
    assert bool(bare_organizer.match([Subject("s", case["mute"])], [post])) == case["folded"]


@pytest.mark.parametrize("case", [json.loads(line) for line in lines("copies.jsonl")])
def test_posts_are_copies_only_if_they_say_the_same(bare_organizer, case):
    assert bool(bare_organizer.organize([case["a"], case["b"]]).copies) == case["copies"]


def test_a_shared_footer_makes_no_copies_and_no_topic(bare_organizer):
    overview = bare_organizer.organize(lines("shared-footer.txt"))
    assert overview.copies == []
    assert [{(post - 1) // 6 for post in own} for own in groups(overview)] == [{0}, {1}, {2}]


def test_every_post_above_a_shared_footer_is_placed(bare_organizer):
    assert bare_organizer.organize(lines("shared-footer.txt")).ungrouped == []


def test_japanese_posts_are_told_apart(bare_organizer):
    overview = bare_organizer.organize(lines("japanese.txt"))
    assert groups(overview) == [list(range(start, start + 5)) for start in (1, 6, 11)]
