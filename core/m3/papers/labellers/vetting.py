"""Which retrieved articles a group is really about. Any phrase finds some article."""

from collections import defaultdict
from itertools import combinations

from m3.base.corpus import Corpus
from m3.base.method import Rows
from m3.papers.representations.mapping import Query, retrievals
from m3.wikipedia.linking import CONFIDENT, linked

_BEST_ARTICLES = 3
_LEAST_SHARE = 0.25


def trusted_titles(corpus: Corpus, rows: Rows, w: int) -> set[str]:
    """A good share of the texts must name the article, or find it by unlike phrases."""
    assert corpus.resources.wikipedia
    store = corpus.resources.wikipedia.store
    mentions, retrieved = corpus.analyse(linked, step="Linking to Wikipedia"), retrievals(corpus, w)
    named: set[str] = set()
    texts: dict[str, set[int]] = defaultdict(set)
    queries: dict[str, set[Query]] = defaultdict(set)
    for row in rows.tolist():
        for mention in mentions[row]:
            if mention.confidence >= CONFIDENT:
                named.add(title := store.title(mention.concept))
                texts[title].add(row)
        for query, found in retrieved[row].items():
            for title in found.titles[:_BEST_ARTICLES]:
                texts[title].add(row)
                queries[title].add(query)
    return {
        title
        for title, own in texts.items()
        if len(own) >= max(2, _LEAST_SHARE * len(rows))
        and (title in named or _has_unlike(queries[title]))
    }


def _has_unlike(queries: set[Query]) -> bool:
    return any(set(one).isdisjoint(other) for one, other in combinations(queries, 2))
