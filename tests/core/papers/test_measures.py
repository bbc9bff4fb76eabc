"""Each expected value is worked out here from the definition."""

from math import log, log2

import numpy as np
import pytest

from m3.papers.evaluation import measures
from m3.papers.evaluation.judging import LabelJudge
from m3.papers.evaluation.results import compared
from m3.papers.wordnet import WordNet

# The clusters are aa, aab and b, and a further b.
CLASSES = np.array([0, 0, 0, 0, 1, 1, 1])
CLUSTERS = np.array([5, 5, 7, 7, 7, 8, 9])
CORRECT = [False, True, False, True, False]


def entropy(*counts):
    return -sum(count / sum(counts) * log(count / sum(counts)) for count in counts)


def test_f1_weights_the_best_cluster_of_each_class_by_its_size():
    best_for_a = 2 * 1 * (2 / 4) / (1 + 2 / 4)
    best_for_b = 2 * 1 * (1 / 3) / (1 + 1 / 3)
    assert measures.f1(CLASSES, CLUSTERS) == pytest.approx((4 * best_for_a + 3 * best_for_b) / 7)


def test_rand_index_counts_pairs():
    together_in_both, apart_in_both = 2, 4 * 3 - 2
    expected = (together_in_both + apart_in_both) / 21
    assert measures.rand_index(CLASSES, CLUSTERS) == pytest.approx(expected)


def test_accuracy_gives_each_class_one_cluster():
    assert measures.accuracy(CLASSES, CLUSTERS) == pytest.approx((2 + 1) / 7)


def test_v_measure_is_the_harmonic_mean_of_homogeneity_and_completeness():
    homogeneity = 1 - (3 / 7 * entropy(2, 1)) / entropy(4, 3)
    completeness = 1 - (4 / 7 * entropy(2, 2) + 3 / 7 * entropy(1, 1, 1)) / entropy(2, 3, 1, 1)
    expected = 2 * homogeneity * completeness / (homogeneity + completeness)
    assert measures.v_measure(CLASSES, CLUSTERS) == pytest.approx(expected)


def test_precision_and_match():
    assert [measures.precision_at(CORRECT, k) for k in (1, 2, 4, 10)] == [0, 0.5, 0.5, 0.2]
    assert [measures.match_at(CORRECT, k) for k in (1, 2, 10)] == [0, 1, 1]


def test_ndcg():
    ideal = 1 + 1 / log2(3)
    assert measures.ndcg_at(CORRECT, 10) == pytest.approx((1 / log2(3) + 1 / log2(5)) / ideal)
    assert measures.ndcg_at(CORRECT, 2) == pytest.approx(1 / log2(3) / ideal)
    assert measures.ndcg_at([False], 10) == measures.ndcg_at([], 10) == 0


def test_mean_spread_gain_and_t_test():
    # t = 0.2 / (0.1 * sqrt(2 / 3)) = 2.449 with 4 degrees of freedom, for which p is 0.0705.
    assert compared([0.5, 0.6, 0.7], [0.3, 0.4, 0.5]) == ["0.600 ±0.100", "+50.0%", "0.070"]
    assert compared([0.0, 0.0], [0.0, 0.0]) == ["0.000 ±0.000", "-", "-"]


@pytest.mark.parametrize(
    ("label", "name", "is_correct", "is_part"),
    [
        ("Apple Store", "apple store", True, True),
        ("Apple Trailer", "Apple Trailers", True, True),
        ("Mice", "mouse", True, True),
        ("Automobile", "car", True, True),
        ("Association football", "soccer", True, True),
        ("Automobile shows", "car show", True, True),
        ("Sam Smith (singer)", "sam smith", True, True),
        ("iPad", "Apple iPad", False, True),
        ("Apple Care", "Apple Support", False, False),
        ("Vehicle", "car", False, False),
        ("The", "car", False, False),
    ],
)
def test_which_labels_count(resources, label, name, is_correct, is_part):
    judge = LabelJudge(resources.get(WordNet))
    assert (judge.is_correct(label, name), judge.is_part(label, name)) == (is_correct, is_part)
