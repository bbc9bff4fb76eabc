"""Synonyms and broader terms from WordNet 3.1, whose files come with the package."""

import io
import threading
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from m3.base.resources import Resources
from m3.papers.syntax.parser import irregular_forms

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader

_FOLDER = Path(__file__).resolve().parent / "wordnet_data"
_LEXICOGRAPHER_FILES = 45
_PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class WordNet:
    """Get it with `resources.get(WordNet)`. A tag is a Penn Treebank part of speech."""

    def __init__(self, resources: Resources) -> None:
        self._reader = _open_reader(irregular_forms(resources))
        self._seeking = threading.Lock()

    def synonyms(self, word: str, tag: str = "NN") -> list[str]:
        """The words for its commonest sense: for "car", also "auto" and "automobile"."""
        with self._seeking:
            return [name for sense in self._senses(word, tag)[:1] for name in _names(sense)]

    def concepts(self, noun: str, levels: int) -> list[str]:
        """A name for its commonest sense, and for each of the broader senses above that."""
        with self._seeking:
            senses = self._senses(noun, "NN")[:1]
            while 0 < len(senses) <= levels and (broader := _broader(senses[-1])):
                senses.append(min(broader))
            return [_names(sense)[0] for sense in senses]

    def meanings(self, phrase: str) -> frozenset[str]:
        """Ids of all its senses. Synonyms share one, and so do the inflections of a word."""
        with self._seeking:
            return frozenset(s.name() for s in self._reader.synsets(phrase.replace(" ", "_")))

    def _senses(self, word: str, tag: str) -> list["Synset"]:
        part = _PARTS_OF_SPEECH.get(tag[:2])
        return list(self._reader.synsets(word, part)) if part else []


def _names(sense: "Synset") -> list[str]:
    return [name.replace("_", " ") for name in sense.lemma_names()]


def _broader(sense: "Synset") -> list["Synset"]:
    return [*sense.hypernyms(), *sense.instance_hypernyms()]


def _open_reader(irregular: dict[str, dict[str, list[str]]]) -> "WordNetCorpusReader":
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    # The package's copy lacks these files. Of the first, the reader needs only the line count.
    supplied = {"lexnames": "".join(f"{n} {n} 0\n" for n in range(_LEXICOGRAPHER_FILES))}
    for part, forms in irregular.items():
        supplied[f"{part}.exc"] = "".join(f"{f} {' '.join(bases)}\n" for f, bases in forms.items())

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> TextIO:
            # From memory, because the reader never closes its files.
            content = supplied[file].encode() if file in supplied else (_FOLDER / file).read_bytes()
            return io.TextIOWrapper(io.BytesIO(content), "utf-8")

        def map_wn(self, version: str = "wordnet") -> None:
            """Mapping to other languages would need NLTK's own download."""

    nltk.data.path.append(str(_FOLDER))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Reader(str(_FOLDER), None)
