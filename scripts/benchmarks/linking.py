"""Measures both linkers beside a baseline, for the table in docs/figures.md.

    python -m scripts.benchmarks.linking FOLDER

FOLDER is the one that scripts/training/linker.py reads.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scripts.training.linker import Tweet, read_sets, train

from m3 import Organizer
from m3.base.network import Network
from m3.wikipedia.linking import CONFIDENT, Mention, linked, linked_by_voting
from m3.wikipedia.linking.mention import Prose
from m3.wikipedia.linking.scoring import best_mentions, load_finder
from m3.wikipedia.store import Store

FOLDS = 5
Found = Sequence[list[Mention]]


def predict(network: Network, tweet: Tweet, least: float = CONFIDENT) -> list[Mention]:
    mentions = best_mentions(Prose(tweet.text.prose), tweet.candidates, network)
    return [mention for mention in mentions if mention.confidence >= least]


def commonest_senses(tweet: Tweet, store: Store, least_link_probability: float) -> list[Mention]:
    """The baseline: from left to right, the longest likely anchor, in its commonest sense."""
    prose, mentions, reached = Prose(tweet.text.prose), [], 0
    for spot in sorted(prose.spots(store, least_link_probability), key=lambda s: (s.start, -s.end)):
        if spot.start >= reached:
            mentions.append(Mention(prose.phrase(spot), spot.anchor.senses[0][0], 1))
            reached = spot.end
    return mentions


def measure(
    tweets: Sequence[Tweet], found: Found, counts: Callable[[int | str], bool]
) -> tuple[float, float, float]:
    """Precision, recall and F1 over pairs of a tweet and a concept."""
    given = {(n, m.concept) for n, own in enumerate(found) for m in own if counts(m.concept)}
    wanted = {(n, c) for n, tweet in enumerate(tweets) for c in tweet.concepts if counts(c)}
    right = len(given & wanted)
    return right / len(given), right / len(wanted), 2 * right / (len(given) + len(wanted))


def print_calibration(tweets: Sequence[Tweet], found: Found) -> None:
    pairs = [
        (mention.confidence, mention.concept in tweet.concepts)
        for tweet, mentions in zip(tweets, found, strict=True)
        for mention in mentions
        if mention.concept in {candidate.concept for candidate in tweet.judged}
    ]
    for low in (0.1, 0.3, 0.5, 0.7, 0.9):
        inside = [pair for pair in pairs if low <= pair[0] < low + 0.2]
        said, right = np.mean(inside, axis=0)
        print(f"confidence {said:.2f}: {right:.2f} right, of {len(inside)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    resources = Organizer.load().resources
    sets = read_sets(parser.parse_args().folder, resources)
    assert resources.wikipedia
    store, finder = resources.wikipedia.store, load_finder(resources)

    def is_name(concept: int | str) -> bool:
        return isinstance(concept, str) or not finder.profile(concept).is_common_noun

    folds = [
        train([t for tweets in sets.values() for n, t in enumerate(tweets) if n % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    for (name, tweets), other in zip(sets.items(), reversed(sets), strict=True):
        known = [isinstance(concept, int) for tweet in tweets for concept in tweet.concepts]
        print(f"\n{name}: {len(tweets)} tweets, {len(known)} links, {np.mean(known):.0%} known")
        texts, held = [t.text for t in tweets], [folds[n % FOLDS] for n in range(len(tweets))]
        # NEEL alone teaches nothing of common nouns, unless they count as wrong.
        transferred = train([tweet._replace(judged=tweet.candidates) for tweet in sets[other]])
        tries = {
            "Most common sense": [
                [commonest_senses(tweet, store, least) for tweet in tweets]
                for least in np.arange(0.05, 0.7, 0.05)
            ],
            "The paper's": [linked_by_voting(resources, texts)],
            f"Default, trained on {other} alone": [[predict(transferred, t) for t in tweets]],
            "Default, cross-validated": [list(map(predict, held, tweets))],
        }
        print("| Linker | Precision | Recall | F1 | Names: precision | Recall | F1 |")
        for linker, outputs in tries.items():
            best = [
                max((measure(tweets, found, counts) for found in outputs), key=lambda s: s[2])
                for counts in (lambda concept: True, is_name)
            ]
            print(f"| {linker} | {' | '.join(f'{score:.3f}' for score in np.ravel(best))} |")
        print_calibration(tweets, [predict(*pair, 0) for pair in zip(held, tweets, strict=True)])
        start = time.process_time()
        linked(Organizer.load().resources, texts)
        print(f"{(time.process_time() - start) / len(texts) * 1000:.2f} ms of CPU a tweet")


if __name__ == "__main__":
    main()
