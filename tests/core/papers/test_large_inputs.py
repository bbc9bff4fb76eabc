"""The short cuts for large inputs give what the plain way does."""

from itertools import product
from math import comb, isqrt
from types import SimpleNamespace

import numpy as np
import pytest
from paper_samples import PAGES, TEXTS
from scipy import sparse
from sklearn.cluster import BisectingKMeans

from m3 import Organizer
from m3.base.resources import Resources
from m3.papers.clusterers import bisecting_k_means
from m3.papers.labellers.key_phrases import PARSED_PER_GROUP, PARSED_TEXTS, by_key_phrases
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import SparseVectors, unit_rows
from m3.papers.syntax import fragments
from m3.text.cleaning import clean
from m3.wikipedia.linking import linked_by_voting, relatedness
from m3.wikipedia.linking.mention import Prose
from m3.wikipedia.linking.milne_witten import COMPARED_AT_ONCE, MOST_COMPARED, relatedness_of_pairs
from m3.wikipedia.linking.voting import PAIRS_AT_ONCE, anchors_in


@pytest.fixture
def parsed(monkeypatch):
    """Every text that reaches the parser."""
    seen, parse = [], fragments.parse

    def noting(resources, texts):
        seen.extend(texts := list(texts))
        return parse(resources, texts)

    monkeypatch.setattr(fragments, "parse", noting)
    return seen


@pytest.fixture
def forgetful(resources):
    return Organizer(Resources(resources.home, resources.wikipedia, remembered=2))


def assert_related_as_one_by_one(store):
    concepts = np.arange(store.concept_count)[::-1]
    pairs = np.array([*product(range(len(concepts)), repeat=2)])
    expected = [relatedness(store, one, other) for one, other in concepts[pairs].tolist()]
    assert any(0 < value < 1 for value in expected)
    assert relatedness_of_pairs(store, concepts, pairs.T) == pytest.approx(expected)


def test_pairs_are_as_related_together_as_one_by_one(store):
    assert_related_as_one_by_one(store)


def test_so_are_many_concepts_with_more_links_than_are_compared():
    rng = np.random.default_rng(0)
    popular = 2 * isqrt(COMPARED_AT_ONCE // MOST_COMPARED)
    sizes = [0, 1, 30, *rng.integers(MOST_COMPARED, 3 * MOST_COMPARED, popular)]
    links = [np.sort(rng.choice(4 * MOST_COMPARED, size, replace=False)) for size in sizes]
    assert_related_as_one_by_one(
        SimpleNamespace(concept_count=len(links), article_count=10**6, in_links=links.__getitem__)
    )


def test_no_text_votes_on_the_links_of_another(resources, store):
    crowded = ", ".join(PAGES)
    texts = [*map(clean, ["", "MS", "Windows and Xbox", *TEXTS, crowded, "MS destroys myelin"])]
    alone = [linked_by_voting(resources, [text])[0] for text in texts]
    assert sum(map(bool, alone)) > 3
    copies = PAIRS_AT_ONCE // comb(len(anchors_in(Prose(crowded), store)), 2) + 1
    assert linked_by_voting(resources, texts * copies) == alone * copies


def test_bisecting_a_split_at_a_time_is_scikit_learns_bisecting():
    matrix = unit_rows(sparse.random(200, 30, density=0.3, format="csr", random_state=0))
    model = BisectingKMeans(12, n_init=3, bisecting_strategy="largest_cluster", random_state=1)
    assert (
        bisecting_k_means(SparseVectors(matrix), 12, 1).tolist()
        == model.fit_predict(matrix).tolist()
    )


def test_more_posts_than_are_remembered_are_parsed_once(forgetful, parsed):
    forgetful.organize(TEXTS, method="m3")
    assert len(parsed) == len(TEXTS)


def test_a_sample_of_each_large_group_names_it(corpus_of, parsed):
    size = PARSED_TEXTS // 2
    posts = [f"The {name} is {n}{name[0]}" for name in ("volcano", "piano") for n in range(size)]
    # So many groups that each gets only the least share of the parsing.
    lone = [f"A note {n}" for n in range(PARSED_TEXTS // PARSED_PER_GROUP)]
    groups = np.split(np.arange(len(posts + lone)), [size, *len(posts) + np.arange(len(lone))])
    labels = by_key_phrases(corpus_of(*posts, *lone), groups, Settings())
    assert [ranking[0].text for ranking in labels[:2]] == ["Volcano", "Piano"]
    assert len(parsed) == 2 * PARSED_PER_GROUP + len(lone)


def test_each_long_step_reports_its_progress(organizer):
    finished = set()

    def note(step, done, total):
        if done == total > 0:
            finished.add(step)

    organizer.organize(TEXTS, method="concepts-categories", progress=note)
    assert finished >= {"Cleaning", "Counting words", "Grouping"}
