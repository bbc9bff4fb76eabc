"""From fragments to semantic concepts (M3, Algorithm 2)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeAlias, TypeVar

import numpy as np

from m3.corpus import Corpus
from m3.features.lingo import Snippet, key_phrases
from m3.knowledge.search import SearchUnavailable
from m3.knowledge.store import Store
from m3.knowledge.wordnet import WordNet
from m3.model import Notice
from m3.resources import Resources, Stage
from m3.syntax.fragments import Fragment, fragments, keywords
from m3.text.cleaning import Text

Query: TypeAlias = tuple[str, ...]
Concepts: TypeAlias = Mapping[str, int]
"""Names, each with the number of times that it was found."""
Key = TypeVar("Key")
Value = TypeVar("Value")

_SNIPPET_WORDS = 30
_REMEMBERED_SNIPPETS = 10_000
_SEARCH_DOWN = "search_unavailable"


def semantic_concepts(
    corpus: Corpus, w: int, select: Callable[[list[Fragment]], Iterable[Fragment]] = iter
) -> list[Counter[str]]:
    """For each text, what Wikipedia gives for its phrases and WordNet for its words."""
    wordnet = corpus.resources.get(WordNet)
    bags = []
    for found, mapped in zip(corpus.analyse(fragments), phrase_concepts(corpus, w), strict=True):
        bag: Counter[str] = Counter()
        for fragment in select(found):
            if fragment.is_phrase:
                bag.update(mapped.get(fragment.keywords, {}))
            elif fragment.is_tagged_word:
                bag.update(map(as_name, wordnet.synonyms(fragment.keywords[0], fragment.tag)))
        bags.append(bag)
    return bags


def phrase_concepts(corpus: Corpus, w: int) -> Sequence[Mapping[Query, Concepts]]:
    """For each text, the Wikipedia concepts of each of its phrases."""
    return _searched(corpus, _phrase_stage(w))


def nearest_titles(corpus: Corpus, w: int) -> Sequence[Concepts]:
    """For each text, the titles that a search for all of it finds (Banerjee and others, 2007)."""
    return _searched(corpus, _title_stage(w))


def as_name(phrase: str) -> str:
    """Spelt as a title is, so that a key phrase and an article of that name are one concept."""
    return phrase[:1].upper() + phrase[1:]


def _searched(corpus: Corpus, stage: Stage[dict[Key, Value]]) -> list[dict[Key, Value]]:
    """Nothing for any text when there is nothing to search, or the search server is down."""
    if corpus.resources.wikipedia and all(note.code != _SEARCH_DOWN for note in corpus.notices):
        try:
            return corpus.analyse(stage)
        except SearchUnavailable as error:
            corpus.notices.append(Notice(_SEARCH_DOWN, f"{error} Topics are named by phrases."))
    return [{} for _ in corpus.texts]


@cache
def _phrase_stage(w: int) -> Stage[dict[Query, Concepts]]:
    def searching(resources: Resources, texts: Sequence[Text]) -> list[dict[Query, Concepts]]:
        assert resources.wikipedia
        store, snippet = resources.wikipedia.store, resources.get(_snippet_reader)
        phrases = [
            [fragment.keywords for fragment in found if fragment.is_phrase]
            for found in resources.analyse(fragments, texts)
        ]
        queries = sorted({query for own in phrases for query in own})
        results = resources.wikipedia.search.search(queries, limit=w)
        concepts = {
            query: _concepts_in([hit.concept for hit in hits], store, snippet, w)
            for query, hits in zip(queries, results, strict=True)
            if hits
        }
        return [{query: concepts[query] for query in own if query in concepts} for own in phrases]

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


def _concepts_in(
    articles: list[int], store: Store, snippet: Callable[[int], Snippet], w: int
) -> Concepts:
    """Titles, bold terms, key phrases and linked terms."""
    found: Counter[str] = Counter()
    for article in articles:
        names = [store.title(article), *map(as_name, store.bold_terms(article))]
        found.update(dict.fromkeys(names, 1))
    for phrase, count in key_phrases([snippet(article) for article in articles]).items():
        found[as_name(phrase)] += count
    # An article has hundreds of links. Those that the results share are about the query.
    links = np.concatenate([store.out_links(article) for article in articles])
    targets, counts = np.unique(links, return_counts=True)
    for place in np.argsort(-counts, kind="stable")[:w]:
        if counts[place] >= min(2, len(articles)):
            found[store.title(int(targets[place]))] += int(counts[place])
    return found


def _snippet_reader(resources: Resources) -> Callable[[int], Snippet]:
    assert resources.wikipedia
    store = resources.wikipedia.store

    @lru_cache(_REMEMBERED_SNIPPETS)
    def snippet(article: int) -> Snippet:
        opening = store.lead(article).split(maxsplit=_SNIPPET_WORDS)[:_SNIPPET_WORDS]
        return Snippet.read(f"{store.title(article)}\n{' '.join(opening)}")

    return snippet
