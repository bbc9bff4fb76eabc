"""The models, the Wikipedia index and the analyses that requests share."""

import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cachetools import LRUCache

from m3.base.home import downloads_folder
from m3.base.progress import Progress, batches, unreported
from m3.base.remembering import REMEMBERED_TEXTS
from m3.base.text import Text

if TYPE_CHECKING:
    from m3.wikipedia.opening import Wikipedia

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
Stage = Callable[["Resources", Sequence[Text]], Sequence[T]]
"""Analyses a batch of texts. A result depends on its own text alone, so that it can be kept."""


class Resources:
    """Bound to one Wikipedia index, or to none: a new index needs new `Resources`."""

    def __init__(
        self,
        home: Path,
        wikipedia: "Wikipedia | None" = None,
        remembered: int = REMEMBERED_TEXTS,
        weights: Path | None = None,
    ) -> None:
        """`weights` is a folder of the default method's, in place of those that come with M3."""
        self.home = home
        self.downloads = downloads_folder(home)
        self.wikipedia = wikipedia
        self.weights = weights
        self._capacity = remembered
        self._loaded: dict[Callable[..., Any], Any] = {}
        self._loading = threading.RLock()
        self._analyses: dict[Callable[..., Any], LRUCache[Any, Any]] = {}
        self._remembering = threading.Lock()

    def get(self, load: Callable[["Resources"], T]) -> T:
        """What `load` returns, loaded once and only when first needed."""
        if load not in self._loaded:
            with self._loading:
                if load not in self._loaded:
                    self._loaded[load] = load(self)
        return cast(T, self._loaded[load])

    def has_loaded(self, load: Callable[["Resources"], object]) -> bool:
        return load in self._loaded

    def analyse(
        self,
        stage: Callable[["Resources", Sequence[Key]], Sequence[T]],
        texts: Sequence[Key],
        progress: Progress = unreported,
        step: str | None = None,
    ) -> list[T]:
        """The stage's result for each text or other key, computed only if not seen lately.

        Given a `step` to report, it works in batches. Only the unseen fill them, so that a scroll's
        few new posts make one batch, which keeps every core busy.
        """
        with self._remembering:
            if stage not in self._analyses:
                self._analyses[stage] = LRUCache(self._capacity)
            remembered = self._analyses[stage]
            results = {text: remembered[text] for text in texts if text in remembered}
        unseen = [text for text in dict.fromkeys(texts) if text not in results]
        for batch in batches(progress, step, unseen) if step else filter(None, [unseen]):
            fresh = dict(zip(batch, stage(self, batch), strict=True))
            with self._remembering:
                remembered.update(fresh)
            results |= fresh
        return [results[text] for text in texts]
