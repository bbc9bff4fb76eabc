"""Names a group by its most frequent phrases (M3's Kphrase baseline)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from m3.corpus import Corpus
from m3.features.mapping import as_name
from m3.features.settings import Settings
from m3.features.tokens import shallow, stemmed, stems
from m3.features.vectors import tabulate
from m3.method import Label, Rows
from m3.naming.ranking import rank, sums
from m3.syntax.fragments import Fragment, fragments, keywords

_MOST_KEYWORDS = 4
_FIRST_USE = 0.01


def by_key_phrases(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    """A phrase scores its words for each repetition, or no phrase could beat a word in it."""
    spellings = _noun_phrases(corpus)
    counts, keys = tabulate(
        [{run: 1 for run in _runs(stems(text.prose)) if run in spellings} for text in corpus.texts]
    )
    lengths = np.array([len(key.split()) for key in keys])
    scores = (
        np.where(uses > 1, uses - 1, uses * _FIRST_USE) * lengths for uses in sums(counts, groups)
    )
    return rank(scores, [as_name(spellings[key].most_common(1)[0][0]) for key in keys])


def _noun_phrases(corpus: Corpus) -> dict[str, Counter[str]]:
    """By their stems, the ways in which they are written."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, found in zip(corpus.texts, corpus.analyse(fragments), strict=True):
        for phrase in shallow(found):
            if phrase.tag.startswith(("NP", "NN")) and _written(phrase) in text.quotable:
                spellings[stemmed(phrase.keywords)][_written(phrase)] += 1
    return spellings


def _runs(words: list[str]) -> list[str]:
    return [
        " ".join(words[start : start + length])
        for length in range(1, _MOST_KEYWORDS + 1)
        for start in range(len(words) - length + 1)
    ]


def _written(phrase: Fragment) -> str:
    """From its first keyword to its last."""
    places = [place for place, leaf in enumerate(phrase.leaves) if keywords(leaf)]
    leaves = phrase.leaves[places[0] : places[-1] + 1]
    return " ".join(leaves).replace(" - ", "-").replace(" '", "'")
