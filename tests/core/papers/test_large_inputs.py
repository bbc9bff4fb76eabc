"""The short cuts for large inputs give what the plain way does."""

from itertools import product

import numpy as np
import pytest
from paper_samples import TEXTS
from scipy import sparse
from sklearn.cluster import BisectingKMeans

from m3 import Organizer
from m3.base.resources import Resources
from m3.papers.clusterers import bisecting_k_means
from m3.papers.labellers import key_phrases
from m3.papers.representations.vectors import SparseVectors, unit_rows
from m3.papers.syntax import fragments
from m3.text.cleaning import clean
from m3.wikipedia.linking import linked_by_voting, milne_witten, relatedness, voting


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


@pytest.mark.parametrize(("most_compared", "at_once"), [(2000, 10**6), (2, 7)])
def test_pairs_are_as_related_together_as_one_by_one(store, monkeypatch, most_compared, at_once):
    monkeypatch.setattr(milne_witten, "_MOST_COMPARED", most_compared)
    monkeypatch.setattr(milne_witten, "_COMPARED_AT_ONCE", at_once)
    concepts = np.arange(store.concept_count)[::-1]
    pairs = np.array([*product(range(len(concepts)), repeat=2)])
    expected = [relatedness(store, one, other) for one, other in concepts[pairs].tolist()]
    assert any(0 < value < 1 for value in expected)
    assert milne_witten.relatedness_of_pairs(store, concepts, pairs.T) == pytest.approx(expected)


@pytest.mark.parametrize("at_once", [5, 10**6])
def test_no_text_votes_on_the_links_of_another(resources, monkeypatch, at_once):
    monkeypatch.setattr(voting, "_PAIRS_AT_ONCE", at_once)
    texts = [*map(clean, ["", "MS", "Windows and Xbox", *TEXTS, "MS destroys myelin", "oh no"])]
    alone = [linked_by_voting(resources, [text])[0] for text in texts]
    assert sum(map(bool, alone)) > 3
    assert linked_by_voting(resources, texts) == alone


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


def test_a_sample_of_each_large_group_names_it(forgetful, parsed, monkeypatch):
    monkeypatch.setattr(key_phrases, "PARSED_TEXTS", 10)
    monkeypatch.setattr(key_phrases, "PARSED_PER_GROUP", 5)
    posts = [f"The {name} is {n}{name[0]}" for name in ("volcano", "piano") for n in range(30)]
    topics = forgetful.organize(posts, method="stems", topic_count=2).topics
    assert {topic.label: len(topic.post_ids) for topic in topics} == {"Volcano": 30, "Piano": 30}
    assert len(parsed) == 10


def test_each_long_step_reports_its_progress(organizer):
    finished = set()

    def note(step, done, total):
        if done == total > 0:
            finished.add(step)

    organizer.organize(TEXTS, method="concepts-categories", progress=note)
    assert finished >= {"Cleaning", "Counting words", "Grouping"}
