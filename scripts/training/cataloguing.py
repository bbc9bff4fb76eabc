"""Builds the catalogue from subjects/*.toml, which has cue words and model-written sample posts."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scripts.training.sittings import LabelledSitting

from m3.auto.reading.catalogue import Catalogue, Entry
from m3.auto.reading.phrases import hash_of, stems_of
from m3.auto.reading.sentences import by_level, load_encoder, unit
from m3.auto.reading.tokens import load_vocabulary
from m3.base.resources import Resources
from m3.choosing import NameKey, name_key
from m3.text.cleaning import clean

FOLDER = Path(__file__).with_name("subjects")
SAMPLES_SHARE = 0.4

_PLAIN_NAME = re.compile(r"[A-Z][A-Za-z]+(?: [a-z]+)?")
"""What one feed alone had is kept only if it cannot be a person's name, or a list."""


def read_subjects() -> dict[str, dict[str, Any]]:
    return {
        name: own
        | {"cues": [cue.strip() for cue in own["cues"].split(",")]}
        | {"translations": own["translations"].split("; ")}
        for file in sorted(FOLDER.glob("*.toml"))
        for name, own in tomllib.loads(file.read_text("utf-8")).items()
    }


def build_catalogue(resources: Resources, sittings: Sequence[LabelledSitting]) -> Catalogue:
    """The written subjects, their areas, and the subjects that labelled feeds had."""
    written, encoder = read_subjects(), resources.get(load_encoder)
    used = {(row.name, s.feed) for s in sittings for row in s.rows if row.level != "story"}
    feeds = Counter(name for name, _ in used)
    areas = sorted({own["within"] for own in written.values() if "within" in own} - set(written))
    entries = [
        Entry(n, own.get("article"), own["popularity"], feeds[n], own.get("within"))
        for n, own in written.items()
    ]
    entries += [Entry(name, None, 3, feeds[name]) for name in areas]
    entries += [
        Entry(name, None, 0, count)
        for name, count in sorted(feeds.items(), key=lambda item: (-item[1], item[0]))
        if count > 1 or _PLAIN_NAME.fullmatch(name)
    ]
    distinct: dict[NameKey, Entry] = {}
    for entry in entries:
        distinct.setdefault(name_key(entry.name), entry)
    entries = list(distinct.values())
    vectors = by_level(encoder.encode([entry.name for entry in entries]))
    for place, entry in enumerate(entries):
        if entry.name in written:  # "Rust" and "Metal" alone do not say which is meant.
            samples = [clean(text).prose for text in written[entry.name]["posts"]]
            vectors[:, place] += SAMPLES_SHARE * unit(
                by_level(encoder.encode(samples)).mean(axis=1)
            )
    numbers, own_vectors = {entry.name: at for at, entry in enumerate(entries)}, unit(vectors)
    for area, place in numbers.items():
        within = [name for name, own in written.items() if own.get("within") == area]
        if places := [numbers[name] for name in within if name in numbers]:
            vectors[:, place] += SAMPLES_SHARE * unit(own_vectors[:, places].mean(axis=1))
    vocabulary = resources.get(load_vocabulary)
    cues = {
        (hash_of("".join(stems_of(cue, vocabulary))), numbers[name])
        for name in written.keys() & numbers
        for cue in written[name]["cues"]
    }
    keys, cued = zip(*sorted(cues), strict=True)
    return Catalogue(entries, unit(vectors), np.array(keys, np.uint64), np.array(cued, np.uint16))
