"""Rebuilds everything in core/m3/learned, from DATA and the Wikipedia in M3_HOME.

python -m scripts.train DATA [STEP...]

DATA has labelled/, feeds/, exports/ and linking/, as docs/figures.md describes. Each step needs
those before it, and with none named, all are run.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from scripts.training.catalogue import build_catalogue, openings
from scripts.training.feed_lessons import feed_lessons
from scripts.training.lexicon import build_lexicon
from scripts.training.matching import fit_matcher
from scripts.training.method import train
from scripts.training.places import build_places
from scripts.training.posts import read_sources
from scripts.training.reading import open_resources, read

from m3.auto.reading.sentences import load_encoder
from m3.muting.matches import MATCHING_FILE

TIMELINES = 1200


def lexicon(data: Path) -> None:
    build_lexicon(open_resources(), read_sources(data / "labelled"))


def linker(data: Path) -> None:
    subprocess.run([sys.executable, "-m", "scripts.training.linker", data / "linking"], check=True)


def subjects(data: Path) -> None:
    resources = open_resources()
    assert resources.wikipedia
    encoder, store = resources.get(load_encoder), resources.wikipedia.store
    build_catalogue(store, encoder, encoder.encode(openings(store)))


def places(data: Path) -> None:
    wikipedia = open_resources().wikipedia
    assert wikipedia
    build_places(wikipedia.store)


def models(data: Path) -> None:
    library = read(open_resources(), data)
    lessons = list(feed_lessons(library.resources, data))
    train(library, library.pool, TIMELINES, lessons).save()
    fit_matcher(library, library.pool).save(MATCHING_FILE)


STEPS = {step.__name__: step for step in (lexicon, linker, subjects, places, models)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", metavar="|".join(STEPS))
    asked = parser.parse_args()
    if len(asked.steps) == 1:
        STEPS[asked.steps[0]](asked.data)
    else:  # A process each, because a process keeps the weights that it first read.
        for name in asked.steps or STEPS:
            print(f"Training: {name}", flush=True)
            subprocess.run([sys.executable, "-m", "scripts.train", asked.data, name], check=True)
