"""Trains the default linker, and replaces its weights in the package.

    python -m scripts.training.linker FOLDER

FOLDER holds the tweets of Meij, Weerkamp and de Rijke (2012) and the NEEL 2016 training set, under
their published names. The Wikipedia index is the one in M3_HOME.
"""

import argparse
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from m3 import Organizer
from m3.base.network import Network
from m3.base.resources import Resources
from m3.base.text import Text
from m3.text.cleaning import clean
from m3.wikipedia.linking.mention import Prose
from m3.wikipedia.linking.mention_features import Candidate, CandidateFinder
from m3.wikipedia.linking.scoring import NETWORK_FILE, load_finder
from m3.wikipedia.store import Store

NETWORKS = 4
MEIJ_WEIGHT = 2
"""Its few tweets are the only ones in which common nouns were judged."""


class Tweet(NamedTuple):
    text: Text
    concepts: set[int | str]
    """A title that the index lacks stays a string, and counts as missed."""
    candidates: list[Candidate]
    judged: list[Candidate]
    weight: int


def read_meij(folder: Path) -> list[tuple[str, list[str]]]:
    titles = defaultdict(list)
    for tweet_id, page_id, title in _rows(folder / "wsdm2012_annotations.txt"):
        if int(page_id) > 0:
            titles[tweet_id].append(title)
    return [(row[4], titles[row[0]]) for row in _rows(folder / "original_tweets.list")]


def read_neel(folder: Path) -> list[tuple[str, list[str]]]:
    titles = defaultdict(list)
    for row in _rows(folder / "NEEL2016-training_neel.gs"):
        if title := row[3].partition("/resource/")[2]:
            titles[row[0]].append(unquote(title))
    lines = _rows(folder / "NEEL2016-training.tsv", "|,|")
    return [(text.removesuffix("|"), titles[tweet_id.strip("|\ufeff")]) for tweet_id, text in lines]


def _rows(path: Path, separator: str = "\t") -> list[list[str]]:
    lines = path.read_text("utf-8", errors="replace").split("\n")
    return [line.split(separator) for line in lines if line]


def prepare(
    text: str, titles: list[str], store: Store, finder: CandidateFinder, *, names_only: bool
) -> Tweet:
    cleaned = clean(text)
    concepts = {title if (found := store.find(title)) is None else found for title in titles}
    candidates = finder.candidates(Prose(cleaned.prose), cleaned.quotable)
    # NEEL marks names alone, so it says nothing on whether "earthquake" is a right link.
    judged = [
        c for c in candidates if not (names_only and finder.profile(c.concept).is_common_noun)
    ]
    return Tweet(cleaned, concepts, candidates, judged, 1 if names_only else MEIJ_WEIGHT)


def read_sets(folder: Path, resources: Resources) -> dict[str, list[Tweet]]:
    if not resources.wikipedia:
        raise SystemExit("M3_HOME has no Wikipedia index.")
    store, finder = resources.wikipedia.store, load_finder(resources)
    return {
        "Meij": [prepare(*row, store, finder, names_only=False) for row in read_meij(folder)],
        "NEEL": [prepare(*row, store, finder, names_only=True) for row in read_neel(folder)],
    }


def train(tweets: Sequence[Tweet]) -> Network:
    """Several small networks, joined into one that gives the mean of their log odds."""
    features = np.array(
        [candidate.features for tweet in tweets for candidate in tweet.judged], float
    )
    right = [candidate.concept in tweet.concepts for tweet in tweets for candidate in tweet.judged]
    weights = np.array([tweet.weight for tweet in tweets for _ in tweet.judged], float)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    warnings.simplefilter("ignore", ConvergenceWarning)
    models = [
        MLPClassifier((10,), solver="lbfgs", alpha=30, max_iter=100, random_state=seed).fit(
            (features - mean) / spread, right, sample_weight=weights / weights.mean()
        )
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    biases = np.concatenate([model.intercepts_[0] for model in models]) - mean @ hidden
    outputs = [model.coefs_[1] for model in models]
    last = np.vstack([*outputs, sum(model.intercepts_[1] for model in models)]) / NETWORKS
    return Network([np.vstack([hidden, biases]).astype("f"), last.astype("f")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    meij, neel = read_sets(folder, Organizer.load().resources).values()
    train([*meij, *neel]).save(NETWORK_FILE)


if __name__ == "__main__":
    main()
