import pytest
from paper_samples import TEXTS, TOPICS

from m3 import Post
from m3.base.method import Group, Method
from m3.base.progress import unreported
from m3.base.resources import Resources
from m3.methods import METHODS
from m3.papers.evaluation.clustering import representation_table
from m3.papers.evaluation.labelled import labelled_posts
from m3.papers.evaluation.trials import Trials
from m3.papers.paper_methods import CLUSTERERS


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    posts = [Post(str(number), text, author="sample") for number, text in enumerate(TEXTS)]
    return labelled_posts(Resources(tmp_path_factory.mktemp("home")), posts, TOPICS)


def test_a_method_is_evaluated_on_whole_posts(labelled):
    assert [own[0].author for own in labelled.corpus.posts] == ["sample"] * len(TEXTS)


def test_a_row_with_a_clusterer_of_its_own_keeps_it(labelled, monkeypatch):
    lumped = Method(len, lambda *_: [Group(labelled.rows)], lambda *_: [])
    monkeypatch.setitem(METHODS, "lumped", lumped)
    monkeypatch.setitem(CLUSTERERS, "bisecting", lambda vectors, *_: 0 * vectors.filled)
    methods = ["bow", "m3", "lumped", "bow, clusterer=bisecting"]
    table = representation_table(Trials(labelled, 2, unreported), "kmeans", methods)
    f1 = {row[0]: row[1] for row in table.rows}
    assert f1["lumped"] == f1["bow, clusterer=bisecting"] == "0.500 ±0.000" != f1["bow"]
