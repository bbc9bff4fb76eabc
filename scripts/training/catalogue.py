"""Learns the everyday subjects of subjects/*.toml, for `m3.auto.reading.subjects`."""

import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from scipy import sparse
from scripts.training.storage import as_text
from sklearn.feature_extraction.text import CountVectorizer

from m3.auto.reading.lenses import unit
from m3.auto.reading.sentences import Encoder, Vectors
from m3.auto.reading.subjects import (
    CUE_FORMAT,
    CUE_STEPS,
    CUES_FILE,
    LONGEST_CUE,
    SUBJECTS_FILE,
    Entry,
    runs,
)
from m3.text.cleaning import clean
from m3.text.terms import terms_of
from m3.wikipedia.store import Store

FOLDER = Path(__file__).with_name("subjects")
POSTS_SHARE, ARTICLES_SHARE, AREA_SHARE = 0.7, 0.35, 0.5
"""Beside the cues' share of 1 in a subject's direction, and its own in its place."""
SHARPNESS = 15.0
POPULARITY_STEP = 0.6
DIMENSIONS = 96
WRITTEN_CUE_WEIGHT, HEAVIEST_CUE, LEAST_WEIGHT = 0.2, 9.0, 0.12
ARTICLES_AT_ONCE = 20_000
EMBEDDED_CHARACTERS = 170

Cues = defaultdict[str, Counter[int]]


def openings(store: Store, at_least: int | None = None) -> list[str]:
    """Of all articles, or of an even sample."""
    step = max(store.article_count // at_least, 1) if at_least else 1
    concepts = range(0, store.article_count, step)
    return [store.lead(c)[:EMBEDDED_CHARACTERS] or store.title(c) for c in concepts]


def build_catalogue(store: Store, encoder: Encoder, openings: Vectors) -> None:
    """`openings` are the sentence vectors of all articles."""
    written = read_subjects()
    posts, phrases = (
        [encoder.encode([clean(text).prose for text in own[kind]]) for own in written.values()]
        for kind in ("posts", "cues")
    )
    of_posts, of_cues = (np.array([v.mean(axis=0) for v in part]) for part in (posts, phrases))
    centre = of_posts.mean(axis=0)
    meanings = unit(POSTS_SHARE * unit(of_posts - centre) + unit(of_cues - of_cues.mean(axis=0)))
    # Directions in which the posts of one subject differ say little.
    spread, axes = np.linalg.eigh(np.cov(np.vstack([v - v.mean(axis=0) for v in posts]).T))
    lens = (axes * (spread / spread.mean() + 1) ** -0.5).astype(np.float32)

    cues = _written_cues([own["cues"] for own in written.values()])
    leads = [terms_of(f"{store.title(c)} {store.lead(c)}").weights for c in range(len(openings))]
    openings = openings - openings.mean(axis=0)
    under = _articles_under(unit(openings @ lens), unit(meanings @ lens), leads, cues)
    meanings = unit(meanings + ARTICLES_SHARE * unit(under.power(2).T @ openings))
    for stem, subject, weight in _article_cues(leads, under):
        cues[stem][subject] += weight

    usual_length = np.linalg.norm((np.vstack(posts) - centre) @ lens, axis=1).mean()
    directions = SHARPNESS / usual_length * lens @ unit(meanings @ lens).T
    popularity = np.array([own["popularity"] for own in written.values()])
    prior = POPULARITY_STEP * (popularity - popularity.mean())
    entries = [[name, *map(own.get, Entry._fields[1:])] for name, own in written.items()]
    np.savez(
        SUBJECTS_FILE,
        entries=as_text([json.dumps(entries)]),
        directions=np.vstack([directions, prior - centre @ directions]).astype(np.float16),
        places=_places(meanings, [Entry(*entry) for entry in entries]).astype(np.float16),
    )
    records = (
        (cue, (subject, min(round(weight * CUE_STEPS), 255)))
        for cue, weights in cues.items()
        for subject, weight in weights.items()
        if weight >= LEAST_WEIGHT
    )
    marisa_trie.RecordTrie(CUE_FORMAT, records).save(str(CUES_FILE))


def read_subjects() -> dict[str, dict[str, Any]]:
    return {
        name: own | {"cues": [cue.strip() for cue in own["cues"].split(",")]}
        for file in sorted(FOLDER.glob("*.toml"))
        for name, own in tomllib.loads(file.read_text("utf-8")).items()
    }


def _written_cues(by_subject: Sequence[list[str]]) -> Cues:
    """A cue weighs more the rarer its words, and the fewer subjects share it."""
    cues: Cues = defaultdict(Counter)
    for subject, phrases in enumerate(by_subject):
        for weights in (terms_of(clean(phrase).prose).weights for phrase in phrases):
            if 0 < len(weights) <= LONGEST_CUE:
                cues[" ".join(weights)][subject] = min(sum(weights.values()), HEAVIEST_CUE)
    for weights in cues.values():
        for subject in weights:
            weights[subject] *= WRITTEN_CUE_WEIGHT / len(weights) ** 0.5
    return cues


def _articles_under(
    openings: Vectors, meanings: Vectors, leads: Sequence[dict[str, float]], cues: Cues
) -> sparse.csr_array:
    """For each article, the chance of each subject."""
    parts = []
    for start in range(0, len(leads), ARTICLES_AT_ONCE):
        nearness = openings[start : start + ARTICLES_AT_ONCE] @ meanings.T
        cued = np.zeros_like(nearness)
        for row, lead in zip(cued, leads[start:], strict=False):
            for cue in cues.keys() & runs(list(lead)):
                row[list(cues[cue])] += list(cues[cue].values())
        odds = np.exp(25 * (nearness - 0.42)) * (1 + 1.7 * cued) ** 1.5
        chances = odds / (odds.sum(axis=1, keepdims=True) + 1)
        parts.append(sparse.csr_array(np.where(chances > 0.03, chances, 0)))
    return sparse.vstack(parts, format="csr")


def _article_cues(
    leads: Sequence[dict[str, float]], under: sparse.csr_array
) -> Iterator[tuple[str, int, float]]:
    """A word is a cue for the subjects of the articles that use it."""
    counter = CountVectorizer(analyzer=list, min_df=2, dtype=np.float32)
    uses = sparse.csr_array(counter.fit_transform(leads))
    stems, rarity = counter.get_feature_names_out(), {s: w for d in leads for s, w in d.items()}
    # Wikipedia has far more on footballers than on knitting, which posts do not.
    size = under.sum(axis=0) + 30
    shares = (uses.T @ under) * (size / size.mean()) ** -0.25 / (uses.sum(axis=0) + 2)[:, None]
    shares = (shares / np.maximum(shares.sum(axis=1), 0.5)[:, None]).tocoo()
    weights = shares.data * np.array([rarity[stem] for stem in stems])[shares.row]
    kept = weights > LEAST_WEIGHT
    return zip(stems[shares.row[kept]], shares.col[kept].tolist(), weights[kept], strict=True)


def _places(meanings: Vectors, entries: Sequence[Entry]) -> Vectors:
    areas = np.array([entry.within or entry.name for entry in entries])
    places = unit(meanings + AREA_SHARE * unit((areas[:, None] == areas) @ meanings))
    return unit(places @ np.linalg.eigh(places.T @ places)[1][:, -DIMENSIONS:])
