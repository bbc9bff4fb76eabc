"""Feeds for the test pages, made of the demo's sample posts."""

import json
from itertools import count, islice

from m3_server.demo.sample_feed import PAGE

SUBJECTS = json.loads((PAGE / "posts.json").read_text("utf-8"))
FOUR = ("racing", "baking", "space", "chess")
# Kin to two of the sample subjects, yet apart from them.
CAKES = [
    "Baked a chocolate cake with buttercream icing for a birthday",
    "My sponge cake sank in the oven, so the icing will have to hide it",
    "Carrot cake with cream cheese icing is the best cake to bake",
    "How do you stop a layer cake from sliding off its icing?",
    "Lemon drizzle cake, baked this morning and gone by tea time",
    "Three cake tins, two bowls of icing and one very proud baker",
    "The secret of a light cake is to beat the butter and sugar for longer",
]
ROCKETS = [
    "The rocket launch to the space station is set for dawn",
    "NASA scrubbed the rocket launch with a minute left on the countdown",
    "The booster landed upright eight minutes after the rocket launch",
    "Four astronauts are in orbit after a flawless rocket launch",
    "A fuel leak has delayed the launch of the Moon rocket again",
    "Watched the rocket lift off from the beach, three miles from the launch pad",
    "The new heavy rocket reached orbit on its second launch",
]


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


def with_stories():
    subjects = (SUBJECTS["baking"], SUBJECTS["space"], SUBJECTS["chess"], CAKES, ROCKETS)
    return numbered([text for texts in subjects for text in texts])


def about(subject, posts):
    return {post["id"] for post in posts if post.get("subject") == subject}


def mute(name, until=None, **more):
    """As the first release stored it."""
    return {"id": name.lower(), "name": name, "hints": [], "until": until, **more}
