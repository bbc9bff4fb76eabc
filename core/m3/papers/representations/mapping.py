"""From fragments to semantic concepts (M3, Algorithm 2)."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from m3.base.corpus import Corpus
from m3.base.progress import reporting
from m3.base.resources import Resources, Stage
from m3.base.text import Text
from m3.papers.representations.lingo import Snippet, key_phrases
from m3.papers.syntax.fragments import Fragment, fragments, keywords
from m3.papers.wordnet import WordNet
from m3.wikipedia.search import SearchUnavailable
from m3.wikipedia.store import Store

Query: TypeAlias = tuple[str, ...]
Phrases: TypeAlias = Sequence[tuple[Query, ...]]
"""For each text, the queries that its phrases make."""
FragmentFilter: TypeAlias = Callable[[list[Fragment]], Iterable[Fragment]]
Key = TypeVar("Key")
Value = TypeVar("Value")

_SNIPPET_WORDS = 30
_REMEMBERED_SNIPPETS = 20_000


class Retrieval(NamedTuple):
    """What Wikipedia gave for one phrase."""

    titles: list[str]
    concepts: Mapping[str, int]
    """Titles, bold terms, key phrases and linked terms, each with how often it was found."""

    def prominence(self) -> dict[str, float]:
        """A title counts by its rank, and any other concept by its share of the articles."""
        shares = {name: count / len(self.titles) for name, count in self.concepts.items()}
        for rank, title in enumerate(self.titles, 1):
            shares[title] += 1 / rank - 1 / len(self.titles)
        return shares


def semantic_concepts(corpus: Corpus, w: int, select: FragmentFilter = iter) -> list[Counter[str]]:
    """For each text, what Wikipedia gives for its phrases and WordNet for its words."""
    wordnet = corpus.resources.get(WordNet)
    bags = []
    analyses = [*zip(corpus.analyse(fragments), retrievals(corpus, w, select), strict=True)]
    for found, mapped in reporting(corpus.progress, "Finding concepts", analyses):
        bag: Counter[str] = Counter()
        for fragment in select(found):
            if fragment.is_phrase and fragment.keywords in mapped:
                bag.update(mapped[fragment.keywords].concepts)
            elif fragment.is_tagged_word:
                bag.update(map(as_name, wordnet.synonyms(fragment.keywords[0], fragment.tag)))
        bags.append(bag)
    return bags


def retrievals(
    corpus: Corpus, w: int, select: FragmentFilter = iter
) -> Sequence[Mapping[Query, Retrieval]]:
    """For each text, those of its selected phrases that find any article."""
    phrases = (
        tuple(fragment.keywords for fragment in select(own) if fragment.is_phrase)
        for own in corpus.analyse(fragments)
    )
    return _searched(corpus, _phrase_stage(w, select), phrases)


def nearest_titles(corpus: Corpus, w: int) -> Sequence[Mapping[str, int]]:
    """For each text, the titles that a search for all of it finds (Banerjee and others, 2007)."""
    return _searched(corpus, _title_stage(w))


def as_name(phrase: str) -> str:
    """Spelt as a title is, so that a key phrase and an article of that name are one concept."""
    return phrase[:1].upper() + phrase[1:]


def _searched(
    corpus: Corpus,
    stage: Callable[[Resources, Sequence[Any]], Sequence[dict[Key, Value]]],
    inputs: Iterable[Hashable] | None = None,
) -> list[dict[Key, Value]]:
    """Nothing for any text when there is nothing to search, or the search server is down."""
    if corpus.resources.wikipedia and not corpus.is_search_down:
        try:
            return corpus.analyse(stage, inputs, "Searching Wikipedia")
        except SearchUnavailable as error:
            corpus.note_search_down(error)
    return [{} for _ in corpus.texts]


@cache
def _phrase_stage(
    w: int, select: FragmentFilter
) -> Callable[[Resources, Phrases], list[dict[Query, Retrieval]]]:
    """A corpus keeps one result for each stage, so each selection has a stage of its own."""

    def retrieve(resources: Resources, queries: Sequence[Query]) -> list[Retrieval | None]:
        assert resources.wikipedia
        store, snippet = resources.wikipedia.store, resources.get(_snippet_reader)
        return [
            _read([hit.concept for hit in hits], store, snippet, w) if hits else None
            for hits in resources.wikipedia.search.search(queries, limit=w)
        ]

    def searching(resources: Resources, phrases: Phrases) -> list[dict[Query, Retrieval]]:
        queries = sorted({query for own in phrases for query in own})
        # Remembered by query too, as the common ones come in every batch and find the most.
        found = dict(zip(queries, resources.analyse(retrieve, queries), strict=True))
        return [{query: each for query in own if (each := found[query])} for own in phrases]

    return searching


@cache
def _title_stage(w: int) -> Stage[dict[str, int]]:
    def searching(resources: Resources, texts: Sequence[Text]) -> list[dict[str, int]]:
        assert resources.wikipedia
        title = resources.wikipedia.store.title
        queries = [keywords(text.prose) for text in texts]
        results = resources.wikipedia.search.search(queries, limit=w, require_all=False)
        return [{title(hit.concept): 1 for hit in hits} for hits in results]

    return searching


def _read(
    articles: list[int], store: Store, snippet: Callable[[int], Snippet], w: int
) -> Retrieval:
    titles = [store.title(article) for article in articles]
    found: Counter[str] = Counter()
    for article, title in zip(articles, titles, strict=True):
        found.update(list(dict.fromkeys([title, *map(as_name, store.bold_terms(article))])))
    for phrase, count in key_phrases([snippet(article) for article in articles]).items():
        found[as_name(phrase)] += count
    # An article has hundreds of links. Those that the results share are about the query.
    links = np.concatenate([store.out_links(article) for article in articles])
    targets, counts = np.unique(links, return_counts=True)
    for place in np.argsort(-counts, kind="stable")[:w]:
        if counts[place] >= min(2, len(articles)):
            found[store.title(int(targets[place]))] += int(counts[place])
    # Thousands of retrievals are remembered, and they share most of their names.
    return Retrieval([*map(sys.intern, titles)], {sys.intern(name): n for name, n in found.items()})


def _snippet_reader(resources: Resources) -> Callable[[int], Snippet]:
    assert resources.wikipedia
    store = resources.wikipedia.store

    @lru_cache(_REMEMBERED_SNIPPETS)
    def snippet(article: int) -> Snippet:
        opening = store.lead(article).split(maxsplit=_SNIPPET_WORDS)[:_SNIPPET_WORDS]
        return Snippet.read(f"{store.title(article)}\n{' '.join(opening)}")

    return snippet
