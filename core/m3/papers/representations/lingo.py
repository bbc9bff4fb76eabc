"""Key phrases of search results, by Lingo (Osiński, Stefanowski and Weiss, 2004)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from m3.papers.representations.index_terms import porter_stem
from m3.text.word_lists import STOP_WORDS

_LONGEST_PHRASE = 4
_LEAST_SNIPPETS = 2
_EXPLAINED_NORM = 0.75
"""Abstract concepts are taken until they make up this much of the matrix's Frobenius norm."""
_SAME_LABEL = 0.3
_PHRASE_END = regex.compile(r"[^\w\s'’-]|\s-\s|\n")


class Snippet(NamedTuple):
    text: str
    """Its words as written, without the marks that end a phrase."""
    starts: dict[str, int]
    """Its terms and phrases, from their stems to the place of their first word."""

    @classmethod
    def read(cls, text: str) -> "Snippet":
        written: list[str] = []
        starts: dict[str, int] = {}
        for clause in _PHRASE_END.split(text):
            words = [*map(_read_word, clause.split())]
            for first, (phrase, may_start) in enumerate(words):
                if may_start:
                    starts.setdefault(phrase, place := len(written) + first)
                    for word, may_end in words[first + 1 : first + _LONGEST_PHRASE]:
                        phrase = f"{phrase} {word}"
                        if may_end:
                            starts.setdefault(phrase, place)
            written += clause.split()
        return cls(" ".join(written), starts)


def key_phrases(snippets: Sequence[Snippet]) -> dict[str, int]:
    """The phrase that best matches each abstract concept, and how many snippets have it."""
    counts = Counter(chain.from_iterable(snippet.starts for snippet in snippets))
    frequent = {phrase: count for phrase, count in counts.items() if count >= _LEAST_SNIPPETS}
    terms = {term: row for row, term in enumerate(key for key in frequent if " " not in key)}
    if not terms:
        return {}
    weights = np.log1p(len(snippets) / np.array([frequent[term] for term in terms]))
    phrases = _complete(frequent)
    documents = _columns([snippet.starts.keys() & terms for snippet in snippets], terms, weights)
    candidates = _columns([terms.keys() & phrase.split() for phrase in phrases], terms, weights)

    matches = np.abs(_abstract_concepts(documents).T @ candidates)
    chosen: list[int] = []
    for column in matches.argmax(axis=1)[np.argsort(-matches.max(axis=1), kind="stable")]:
        if not (candidates[:, column] @ candidates[:, chosen] > _SAME_LABEL).any():
            chosen.append(column)
    return {_spelling(phrases[column], snippets): frequent[phrases[column]] for column in chosen}


@lru_cache(100_000)
def _read_word(written: str) -> tuple[str, bool]:
    """Its stem, and whether a phrase may start or end with it."""
    word = written.lower()
    return porter_stem(word), word not in STOP_WORDS and len(word) > 1 and word[0].isalpha()


def _complete(frequent: dict[str, int]) -> list[str]:
    """Those that also occur outside any one longer phrase."""
    incomplete: set[str] = set()
    for phrase, count in frequent.items():
        stems = phrase.split()
        for cut in range(1, len(stems)):
            parts = " ".join(stems[:cut]), " ".join(stems[cut:])
            incomplete.update(part for part in parts if frequent.get(part) == count)
    return [phrase for phrase in frequent if phrase not in incomplete]


def _columns(
    contents: Sequence[set[str]], terms: dict[str, int], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    rows = [terms[term] for content in contents for term in content]
    columns = [column for column, content in enumerate(contents) for _ in content]
    matrix = np.zeros((len(terms), len(contents)))
    matrix[rows, columns] = weights[rows]
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=0), 1e-12))


def _abstract_concepts(documents: NDArray[np.float64]) -> NDArray[np.float64]:
    directions, strengths, _ = np.linalg.svd(documents, full_matrices=False)
    norms = np.sqrt(np.cumsum(strengths**2))
    return directions[:, : np.searchsorted(norms, _EXPLAINED_NORM * norms[-1]) + 1]


def _spelling(phrase: str, snippets: Sequence[Snippet]) -> str:
    text, starts = next(snippet for snippet in snippets if phrase in snippet.starts)
    return " ".join(text.split()[starts[phrase] :][: len(phrase.split())])
