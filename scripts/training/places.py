"""Finds the words that name places, and which lie together, for `m3.auto.reading.places`."""

from collections import Counter

import numpy as np
import regex
from scipy import sparse
from scripts.training.storage import as_bytes, as_text
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.extmath import randomized_svd

from m3.auto.reading.lenses import unit
from m3.auto.reading.places import PLACES_FILE
from m3.text.lexicon import usage
from m3.text.stopwords import MONTHS
from m3.text.words import words
from m3.wikipedia.store import Store

DIMENSIONS = 64
FEWEST_USES, LEAST_SHARE = 2, 0.22

_SAID_AS_PLACE = regex.compile(
    r"\b(?:in|near|(?:city|town|state|province|island|region|capital|coast) of) (?:the )?"
    r"(\p{Lu}\p{L}+(?:,? \p{Lu}\p{L}+)*)"
)


def build_places(store: Store) -> None:
    leads = [store.lead(concept) for concept in range(store.article_count)]
    as_place = Counter(word for lead in leads for word in _last_words_of_places(lead))
    at_all = Counter(word for lead in leads for word in set(words(lead)))
    names = sorted(
        word
        for word, uses in as_place.items()
        if uses >= max(FEWEST_USES, LEAST_SHARE * at_all[word]) and _is_name(word)
    )
    counter = CountVectorizer(analyzer=words, vocabulary=names, binary=True, dtype=np.float32)
    uses = counter.transform(leads)
    together = sparse.coo_array(uses.T @ uses)
    totals = together.sum(axis=1)
    surprise = together.data * totals.sum() / totals[together.row] / totals[together.col]
    together.data = np.maximum(np.log(surprise), 0) * np.log1p(together.data)
    vectors, strengths, _ = randomized_svd(together.tocsr(), DIMENSIONS, random_state=0)
    packed = as_bytes("vectors", unit(vectors * strengths**0.3), 127)
    np.savez(PLACES_FILE, names=as_text(names), **packed)


def _last_words_of_places(lead: str) -> set[str]:
    """The "San" of "San Diego" does not say where."""
    places = (part for found in _SAID_AS_PLACE.findall(lead) for part in found.split(", "))
    return {words(place)[-1] for place in places}


def _is_name(word: str) -> bool:
    known, is_month = usage(word), word in MONTHS
    return len(word) > 2 and known.capitalised > 0.85 and known.adjective < 0.3 and not is_month
