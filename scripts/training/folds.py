"""Where the weights of each fold lie, for training and for cross-validation."""

from pathlib import Path

from scripts.training.sittings import FOLDS

from m3.auto.weights import FOLDER
from m3.base.home import default_home
from m3.base.resources import Resources
from m3.wikipedia.opening import open_wikipedia

_CACHE = Path(__file__).parents[2] / ".cache" / "folds"
FOLDERS: dict[int | None, Path] = {fold: _CACHE / str(fold) for fold in range(FOLDS)} | {
    None: FOLDER
}
"""For each fold, the weights that did not learn from it. Those of None ship."""


def resources_of(fold: int | None, *, with_wikipedia: bool = True) -> Resources:
    home = default_home()
    wikipedia = open_wikipedia(home) if with_wikipedia else None
    return Resources(home, wikipedia, remembered=200_000, weights=FOLDERS[fold])
