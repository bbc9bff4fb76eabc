"""Parse trees from spaCy's small English model, which is fetched when first needed."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from m3.base.resources import Resources
from m3.wikipedia import conda

if TYPE_CHECKING:
    from nltk import Tree
    from spacy.language import Language

_PACKAGE = "spacy-model-en_core_web_sm 3.8.*"


def parse(resources: Resources, texts: Iterable[str]) -> Iterator["Tree"]:
    """One tree for each text, with its sentences under ROOT."""
    from m3.papers.syntax.projection import project

    return map(project, resources.get(load_parser).pipe(texts, batch_size=64))


def irregular_forms(resources: Resources) -> dict[str, dict[str, list[str]]]:
    """By part of speech, the base forms of words such as "mice"."""
    from spacy.lookups import Lookups

    lookups = Lookups().from_disk(_model_folder(resources) / "lemmatizer" / "lookups")
    return {part: lookups.get_table("lemma_exc")[part] for part in ("noun", "verb", "adj", "adv")}


def load_parser(resources: Resources) -> "Language":
    import spacy

    return spacy.load(_model_folder(resources), exclude=["ner", "lemmatizer", "senter"])


def _model_folder(resources: Resources) -> Path:
    prefix = resources.downloads / "parser"
    conda.install([_PACKAGE], prefix, dependencies=False)
    return next(prefix.glob("site-packages/en_core_web_sm/en_core_web_sm-*"))
