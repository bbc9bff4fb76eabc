"""Names a group by its most frequent phrases (M3's Kphrase baseline)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from m3.base.corpus import Corpus
from m3.base.method import Label, Rows
from m3.base.progress import reporting
from m3.papers.labellers.top_labels import rank, sums
from m3.papers.representations.index_terms import shallow, stems
from m3.papers.representations.mapping import as_name
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import tabulate
from m3.papers.syntax.fragments import Fragment, fragments, keywords
from m3.text.languages import is_empty_word, is_han_or_kana
from m3.text.terms import terms

_MOST_KEYWORDS = 4
_FIRST_USE = 0.01
PARSED_TEXTS, PARSED_PER_GROUP = 5000, 25
"""Of a larger corpus, only a sample is parsed: a phrase that names a group is common in it."""


def by_key_phrases(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    """A phrase scores its words for each repetition, or no phrase could beat a word in it."""
    if not groups:
        return []
    parsed = corpus
    if len(corpus) > PARSED_TEXTS:
        most = max(PARSED_PER_GROUP, PARSED_TEXTS // len(groups))
        samples = [np.random.default_rng(0).permutation(rows)[:most] for rows in groups]
        parsed = corpus.part(np.unique(np.concatenate(samples)).tolist())
        grouped = np.unique(np.concatenate(groups))
        corpus, groups = corpus.part(grouped.tolist()), [*map(grouped.searchsorted, groups)]
    spellings = _noun_phrases(parsed)
    texts = reporting(corpus.progress, "Counting phrases", corpus.texts)
    counts, keys = tabulate(
        [{run: 1 for run in _runs(stems(text.prose)) if run in spellings} for text in texts]
    )
    lengths = np.array([len(key.split()) for key in keys])
    scores = (
        np.where(uses > 1, uses - 1, uses * _FIRST_USE) * lengths for uses in sums(counts, groups)
    )
    return rank(scores, [as_name(spellings[key].most_common(1)[0][0]) for key in keys])


def _noun_phrases(corpus: Corpus) -> dict[str, Counter[str]]:
    """By their stems, the ways in which they are written."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    analyses = zip(corpus.texts, corpus.analyse(fragments), corpus.analyse(terms), strict=True)
    for text, found, own in analyses:
        # The parser takes a Chinese or Japanese sentence for one word.
        phrases = [word for word in own.written.values() if is_han_or_kana(word)]
        phrases += [_written(phrase) for phrase in shallow(found) if _can_name(phrase, own.foreign)]
        for phrase in phrases:
            if phrase in text.quotable:
                spellings[" ".join(stems(phrase))][phrase] += 1
    return spellings


def _can_name(phrase: Fragment, foreign: float) -> bool:
    ends = phrase.keywords[0], phrase.keywords[-1]
    return (
        phrase.tag.startswith(("NP", "NN"))
        and not any(map(is_han_or_kana, phrase.keywords))
        and not any(is_empty_word(word, foreign) for word in ends)
    )


def _runs(words: list[str]) -> list[str]:
    return [
        " ".join(words[start : start + length])
        for length in range(1, _MOST_KEYWORDS + 1)
        for start in range(len(words) - length + 1)
    ]


def _written(phrase: Fragment) -> str:
    """From its first keyword to its last."""
    positions = [place for place, leaf in enumerate(phrase.leaves) if keywords(leaf)]
    leaves = phrase.leaves[positions[0] : positions[-1] + 1]
    return " ".join(leaves).replace(" - ", "-").replace(" '", "'")
