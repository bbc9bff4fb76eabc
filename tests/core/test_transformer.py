import pickle

import numpy as np
import pytest
from backends import RACING, TEA
from sklearn.base import clone
from small_wikipedia import import_pages

from m3 import InputError, M3Error
from m3.papers.paper_methods import SYSTEMS
from m3.transformer import PostVectorizer, SentenceVectorizer

PAGES = {
    "Green tea": "'''Green tea''' is a [[tea]] of leaves. [[Category:Drinks]]",
    "Ferrari": "'''Ferrari''' races in the Grand Prix at [[Monza]]. [[Category:Racing]]",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return import_pages(tmp_path_factory.mktemp("home"), PAGES)


@pytest.mark.parametrize("representation", SYSTEMS)
def test_an_unseen_post_lands_in_the_learnt_columns_near_its_like(home, representation):
    fitted = clone(PostVectorizer(representation, home=home))
    known = fitted.fit_transform(TEA + RACING)
    thawed = pickle.loads(pickle.dumps(fitted))
    unseen = thawed.transform(["Ferrari wins again", ""])
    assert unseen.shape == (2, len(fitted.get_feature_names_out()))
    assert (unseen[0] @ known.T).toarray().argmax() >= len(TEA)
    assert unseen[1].nnz == 0
    assert np.allclose(thawed.transform(RACING).toarray(), known[len(TEA) :].toarray())


def test_knowledge_is_not_left_out_in_silence(tmp_path):
    with pytest.raises(M3Error, match="m3 wiki download"):
        PostVectorizer("m3", home=tmp_path).fit(TEA)


@pytest.mark.parametrize("posts", ["One post", ["Tea", float("nan")], np.array([["Tea"]])])
def test_what_is_no_column_of_posts_is_refused(home, posts):
    with pytest.raises(InputError):
        SentenceVectorizer(home).transform(posts)
