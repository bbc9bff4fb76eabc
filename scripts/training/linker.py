"""Trains the default linker, and measures it beside the paper's linker and a baseline.

    python scripts/training/linker.py FOLDER [--write]

FOLDER holds the tweets of Meij, Weerkamp and de Rijke (2012) and the NEEL 2016 training set, under
their published names. The Wikipedia index is the one in M3_HOME.
"""

import argparse
import json
import time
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
from m3.knowledge import linking
from m3.knowledge.linking import CONFIDENT, Mention, linked, linked_by_voting
from m3.knowledge.linking.clues import Candidate, ClueFinder
from m3.knowledge.linking.mention import Prose
from m3.knowledge.linking.scoring import Network, best_mentions, load_finder
from m3.knowledge.store import Store
from m3.text.cleaning import Text, clean

FOLDS = 5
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
    text: str, titles: list[str], store: Store, finder: ClueFinder, *, names_only: bool
) -> Tweet:
    cleaned = clean(text)
    concepts = {title if (found := store.find(title)) is None else found for title in titles}
    candidates = finder.candidates(Prose(cleaned.prose), cleaned.quotable)
    # NEEL marks names alone, so it says nothing on whether "earthquake" is a right link.
    judged = [
        c for c in candidates if not (names_only and finder.profile(c.concept).is_common_noun)
    ]
    return Tweet(cleaned, concepts, candidates, judged, 1 if names_only else MEIJ_WEIGHT)


def train(tweets: Sequence[Tweet]) -> Network:
    """Several small networks, joined into one that gives the mean of their log odds."""
    clues = np.array([candidate.clues for tweet in tweets for candidate in tweet.judged], float)
    right = [candidate.concept in tweet.concepts for tweet in tweets for candidate in tweet.judged]
    weights = np.array([tweet.weight for tweet in tweets for _ in tweet.judged], float)
    mean, spread = clues.mean(axis=0), clues.std(axis=0) + 1e-6
    warnings.simplefilter("ignore", ConvergenceWarning)
    models = [
        MLPClassifier((10,), "tanh", solver="lbfgs", alpha=30, max_iter=100, random_state=seed).fit(
            (clues - mean) / spread, right, sample_weight=weights / weights.mean()
        )
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    return Network(
        hidden,
        np.concatenate([model.intercepts_[0] for model in models]) - mean @ hidden,
        np.concatenate([model.coefs_[1].ravel() for model in models]) / NETWORKS,
        np.mean([model.intercepts_[1] for model in models], axis=0),
    )


def predict(network: Network, tweet: Tweet) -> list[Mention]:
    confidences = network.confidences(tweet.candidates)
    return best_mentions(Prose(tweet.text.prose), tweet.candidates, confidences)


def commonest_senses(tweet: Tweet, store: Store, least_link_probability: float) -> list[Mention]:
    """The baseline: from left to right, the longest likely anchor, in its commonest sense."""
    prose, mentions, reached = Prose(tweet.text.prose), [], 0
    for spot in sorted(prose.spots(store, least_link_probability), key=lambda s: (s.start, -s.end)):
        if spot.start >= reached:
            mentions.append(Mention(prose.phrase(spot), spot.anchor.senses[0][0], 1))
            reached = spot.end
    return mentions


def measure(
    tweets: Sequence[Tweet], found: Sequence[list[Mention]], least: float = 0
) -> tuple[float, float, float]:
    """Precision, recall and F1 over pairs of a tweet and a concept."""
    given = [{m.concept for m in mentions if m.confidence >= least} for mentions in found]
    right = sum(len(ours & tweet.concepts) for ours, tweet in zip(given, tweets, strict=True))
    made, wanted = sum(map(len, given)), sum(len(tweet.concepts) for tweet in tweets)
    return right / max(made, 1), right / wanted, 2 * right / (made + wanted)


def print_calibration(tweets: Sequence[Tweet], found: Sequence[list[Mention]]) -> None:
    pairs = [
        (mention.confidence, mention.concept in tweet.concepts)
        for tweet, mentions in zip(tweets, found, strict=True)
        for mention in mentions
        if mention.concept in {candidate.concept for candidate in tweet.judged}
    ]
    for low in (0.1, 0.3, 0.5, 0.7, 0.9):
        if inside := [pair for pair in pairs if low <= pair[0] < low + 0.2]:
            said, right = np.mean(inside, axis=0)
            print(f"  confidence {said:.2f}: {right:.2f} right, of {len(inside)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    resources = Organizer.load().resources
    if not resources.wikipedia:
        parser.error("M3_HOME has no Wikipedia index")
    store, finder = resources.wikipedia.store, load_finder(resources)
    sets = {
        name: [prepare(*row, store, finder, names_only=name == "NEEL") for row in read(folder)]
        for name, read in (("Meij", read_meij), ("NEEL", read_neel))
        for folder in [arguments.folder]
    }
    if arguments.write:
        network = train([*sets["Meij"], *sets["NEEL"]])
        weights = {name: array.round(4).tolist() for name, array in network._asdict().items()}
        Path(linking.__file__).with_name("network.json").write_text(json.dumps(weights) + "\n")
        return

    folds = [
        train([t for tweets in sets.values() for n, t in enumerate(tweets) if n % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    for (name, tweets), other in zip(sets.items(), reversed(sets), strict=True):
        known = [isinstance(concept, int) for tweet in tweets for concept in tweet.concepts]
        print(
            f"{name}: {len(tweets)} tweets, {len(known)} links, {np.mean(known):.0%} in the index"
        )
        baselines = (
            measure(tweets, [commonest_senses(tweet, store, least) for tweet in tweets])
            for least in np.arange(0.05, 0.7, 0.05)
        )
        texts, transferred = [tweet.text for tweet in tweets], train(sets[other])
        held_out = [predict(folds[n % FOLDS], tweet) for n, tweet in enumerate(tweets)]
        for linker, scores in {
            "most common sense, best threshold": max(baselines, key=lambda scores: scores[2]),
            "the paper's": measure(tweets, linked_by_voting(resources, texts)),
            f"default, trained on {other} alone": measure(
                tweets, [predict(transferred, tweet) for tweet in tweets], CONFIDENT
            ),
            "default, cross-validated": measure(tweets, held_out, CONFIDENT),
        }.items():
            print(f"  {linker:36}" + "precision {:.3f}  recall {:.3f}  F1 {:.3f}".format(*scores))
        print_calibration(tweets, held_out)
        start = time.process_time()
        linked(resources, texts)
        print(f"  {(time.process_time() - start) / len(texts) * 1000:.2f} ms of CPU a tweet")


if __name__ == "__main__":
    main()
