"""M3's representations as scikit-learn transformers."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from m3.auto.reading.sentences import Vectors, sentence_vectors
from m3.base.corpus import Corpus
from m3.base.errors import InputError, M3Error, look_up
from m3.base.home import default_home
from m3.base.model import Post
from m3.base.resources import Resources
from m3.papers.paper_methods import SYSTEMS
from m3.papers.representations.representation import Representation
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import Bags, smoothed_idf, tabulate, unit_rows
from m3.text.cleaning import clean
from m3.wikipedia.opening import open_wikipedia

PostColumn = Iterable[str | Post]


class _PostTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    home: Path | str | None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _corpus(self, posts: PostColumn) -> Corpus:
        if isinstance(posts, str) or getattr(posts, "ndim", 1) != 1:
            raise InputError("Give a list of posts or one column, not a single post or a table.")
        texts = []
        for place, post in enumerate(posts, start=1):
            if not isinstance(post, str | Post):
                raise InputError(f"Post {place} is {post!r:.40}, not a string or a Post.")
            texts.append(clean(post) if isinstance(post, str) else clean(post.text, post.context))
        return Corpus(_resources(Path(self.home or default_home())), texts)


class SentenceVectorizer(_PostTransformer):
    """The sentence vectors that the default method starts from. It needs no fitting."""

    def __init__(self, home: Path | str | None = None) -> None:
        self.home = home

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: PostColumn, y: object = None) -> Self:
        return self

    def transform(self, X: PostColumn) -> Vectors:
        return np.array(self._corpus(X).analyse(sentence_vectors))


class PostVectorizer(_PostTransformer):
    """A paper's representation. Fitting selects the features and learns their weights."""

    def __init__(
        self,
        representation: str = "m3",
        *,
        w: int = Settings().w,
        theta: float = Settings().theta,
        home: Path | str | None = None,
    ) -> None:
        self.representation = representation
        self.w = w
        self.theta = theta
        self.home = home

    def fit(self, X: PostColumn, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: PostColumn, y: object = None) -> sparse.csr_matrix:
        corpus = self._corpus(X)
        kinds = self._bags(corpus)
        self.weights_ = []
        for bags in self._chosen().select(kinds, corpus, Settings(self.w, self.theta)):
            matrix, features = tabulate(bags)
            self.weights_.append(dict(zip(features, smoothed_idf(matrix), strict=True)))
        return self._matrix(kinds)

    def transform(self, X: PostColumn) -> sparse.csr_matrix:
        check_is_fitted(self)
        return self._matrix(self._bags(self._corpus(X)))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([str(name) for weights in self.weights_ for name in weights], object)

    def _chosen(self) -> Representation:
        return look_up("representation", self.representation, SYSTEMS)[0]

    def _bags(self, corpus: Corpus) -> list[Bags]:
        """A matrix cannot carry a notice, so it is never made without the knowledge it names."""
        chosen = self._chosen()
        if chosen.needs_wikipedia and corpus.resources.wikipedia is None:
            _resources.cache_clear()  # Look again next time.
            raise M3Error(f"{self.representation!r} needs Wikipedia. Run: m3 wiki download")
        kinds = chosen.bags(corpus, Settings(self.w, self.theta))
        if corpus.notices:
            raise M3Error(corpus.notices[0].message)
        return kinds

    def _matrix(self, kinds: list[Bags]) -> sparse.csr_matrix:
        blocks = []
        for bags, weights in zip(kinds, self.weights_, strict=True):
            weighted = [{k: n * weights[k] for k, n in bag.items() if k in weights} for bag in bags]
            # A first row with every feature puts the columns in the order that they were learnt.
            blocks.append(unit_rows(tabulate([weights, *weighted])[0][1:]))
        return unit_rows(sparse.hstack(blocks, format="csr"))


@lru_cache(maxsize=2)
def _resources(home: Path) -> Resources:
    """Kept outside the transformers, so that they pickle and their clones share the analyses."""
    return Resources(home, open_wikipedia(home))
