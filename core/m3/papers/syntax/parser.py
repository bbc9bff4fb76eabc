"""Parse trees from spaCy's small English model, which is fetched when first needed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from m3.base import conda
from m3.base.resources import Resources

if TYPE_CHECKING:
    from nltk import Tree
    from spacy.language import Language

_PACKAGE = "spacy-model-en_core_web_sm 3.8.*"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def parse(resources: Resources, texts: Iterable[str]) -> Iterator["Tree"]:
    """One tree for each text, with its sentences under ROOT."""
    from m3.papers.syntax.projection import project

    return map(project, resources.get(load_parser).pipe(texts, batch_size=64))


def irregular_forms(resources: Resources) -> dict[str, dict[str, list[str]]]:
    """By part of speech, the base forms of words such as "mice"."""
    from spacy.lookups import Lookups

    with _reading_model(resources) as folder:
        forms = Lookups().from_disk(folder / "lemmatizer" / "lookups").get_table("lemma_exc")
    return {part: forms[part] for part in ("noun", "verb", "adj", "adv")}


def load_parser(resources: Resources) -> "Language":
    import spacy

    with _reading_model(resources) as folder:
        return spacy.load(folder, exclude=["ner", "lemmatizer", "senter"])


def check_parser(downloads: Path) -> None:
    """Raises an M3Error if a file of the model has changed."""
    conda.check(_install(downloads))


@contextmanager
def _reading_model(resources: Resources) -> Iterator[Path]:
    prefix = _install(resources.downloads)
    try:
        yield next(prefix.glob("site-packages/en_core_web_sm/en_core_web_sm-*"))
    except Exception:
        conda.check(prefix)  # spaCy's own errors do not tell damage from other faults.
        raise


def _install(downloads: Path) -> Path:
    conda.install([_PACKAGE], prefix := downloads / "parser", sha256=_SHA256)
    return prefix
