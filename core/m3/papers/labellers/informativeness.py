"""Names a group by its most informative Wikipedia concepts (M3, equation 3)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from m3.base.corpus import Corpus
from m3.base.method import Label, Rows
from m3.papers.labellers.top_labels import rank, sums, titled
from m3.papers.labellers.vetting import trusted_titles
from m3.papers.representations.mapping import Query, retrievals
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import tabulate, tf_idf_matrix, unit_rows
from m3.papers.syntax.fragments import Fragment, fragments


def by_informativeness(
    corpus: Corpus, groups: Sequence[Rows], settings: Settings, *, vetted: bool = False
) -> list[list[Label]]:
    """A concept scores the weights of the phrases that led to it, times its tf and idf.

    Its tf is the number of texts in the group that led to it. `vetted`, which is not in the
    paper, withholds what search may have found by accident.
    """
    found = {query: each for own in retrievals(corpus, settings.w) for query, each in own.items()}
    if not found:
        return [[] for _ in groups]
    weights, queries = tf_idf_matrix([_phrase_weights(own) for own in corpus.analyse(fragments)])
    candidates, names = tabulate([found[q].prominence() if q in found else {} for q in queries])
    idf = np.log((1 + len(found)) / candidates.getnnz(axis=0))
    led_to = unit_rows(weights) @ candidates
    columns = {name: column for column, name in enumerate(names)}

    def scores() -> Iterator[NDArray[np.float64]]:
        for rows, weight in zip(groups, sums(led_to, groups), strict=True):
            corpus.progress("Naming", 0, 0)
            tf = led_to[rows].getnnz(axis=0)
            if vetted:
                trusted = trusted_titles(corpus, rows, settings.w) & columns.keys()
                tf *= np.isin(np.arange(len(names)), [columns[title] for title in trusted])
            yield weight * tf * idf

    return rank(scores(), names, titled(corpus))


def _phrase_weights(found: list[Fragment]) -> dict[Query, float]:
    weights: dict[Query, float] = defaultdict(float)
    for fragment in found:
        if fragment.is_phrase:
            weights[fragment.keywords] += fragment.weight
    return weights
