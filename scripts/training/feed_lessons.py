"""Groups that the clusterer found in whole feeds, whose posts are longer and looser.

They are model-labelled, and none is from the stretches that steadiness.py samples. A line of
feed_names.jsonl has a file of DATA, the places of the group's posts in it, the `best` names, and
for each name that reads well a digit for each of the first ten posts: 1 if it is true of it.
DATA has few home timelines, so a model wrote some; the posts used are in invented_posts.txt.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from scripts.training.lessons import Lesson
from scripts.training.linker import read_neel

from m3.auto.reading.lenses import load_lenses
from m3.auto.reading.templates import without_templates
from m3.base.resources import Resources
from m3.formats import read_posts
from m3.text.cleaning import clean

FEED_NAMES = Path(__file__).with_name("feed_names.jsonl")
INVENTED_POSTS = Path(__file__).with_name("invented_posts.txt")


def feed_lessons(resources: Resources, data: Path) -> Iterator[Lesson]:
    @cache
    def posts_of(file: str) -> list[str]:
        if file == INVENTED_POSTS.name:
            return INVENTED_POSTS.read_text("utf-8").splitlines()
        if file == "linking":
            return [text for text, _ in read_neel(data / file)]
        return [post.text for post in read_posts(data / file).posts]

    for group in map(json.loads, FEED_NAMES.read_text("utf-8").splitlines()):
        texts = [clean(posts_of(group["file"])[place]) for place in group["posts"]]
        texts = without_templates(resources, texts, load_lenses().chatter)
        verdicts = {name: [d == "1" for d in digits] for name, digits in group["names"].items()}
        yield Lesson(group["best"], texts, verdicts, is_from_feed=True)
