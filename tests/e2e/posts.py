"""Feeds for the test pages, made of the demo's sample posts."""

import json
from itertools import count, islice

from m3_server.demo.feed import PAGE

SUBJECTS = json.loads((PAGE / "posts.json").read_text("utf-8"))
FOUR = ("racing", "baking", "space", "chess")


def numbered(texts, first=1):
    return [{"id": str(number), "text": text} for number, text in enumerate(texts, start=first)]


def mixed(size, subjects=FOUR, first=1):
    """The subjects take turns. Once a subject's posts run out, they come again in pairs."""

    def posts():
        for turn in count():
            for subject in subjects:
                texts = SUBJECTS[subject]
                lap, index = divmod(turn, len(texts))
                more = f" {texts[(index + lap) % len(texts)]}" if lap else ""
                yield subject, texts[index] + more

    return [
        {"id": str(number), "text": text, "subject": subject}
        for number, (subject, text) in enumerate(islice(posts(), size), start=first)
    ]


def about(subject, posts):
    return {post["id"] for post in posts if post.get("subject") == subject}


def mute(name, until=None, **more):
    """As the first release stored it."""
    return {"id": name.lower(), "name": name, "hints": [], "until": until, **more}
