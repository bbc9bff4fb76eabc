"""The pretrained model's tokens and word table, which M3 uses as they were published."""

import os
from dataclasses import replace
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from m3.auto.reading.tensors import Bfloats, TensorFile
from m3.base.errors import M3Error
from m3.base.hub import HubModel, check_model, fetch_model
from m3.base.resources import Resources

TENSORS_FILE = "model.safetensors"
PIECES_FILE = "sentencepiece.bpe.model"
MODEL = HubModel(
    "ibm-granite/granite-embedding-107m-multilingual",
    revision="d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    checksums={
        TENSORS_FILE: "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
        PIECES_FILE: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
)
MOST_TOKENS = 52
"""With the start and end marks. Reading 80 takes a sixth longer, for little gain."""
WORD_TABLE = "embeddings.word_embeddings.weight"
_START, _END, _UNKNOWN = 0, 2, 3


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        try:
            self._pieces = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())
            self._tensors = TensorFile(folder / TENSORS_FILE)
            self.word_table()
        except (OSError, RuntimeError, ValueError, KeyError) as error:
            raise M3Error(
                f"The sentence model in {folder} cannot be read. It must be {MODEL.repository}. "
                "Delete that folder, or unset M3_SENTENCE_MODEL, and M3 will fetch the model."
            ) from error

    def tokens(self, sentence: str) -> list[int]:
        pieces = self._pieces.encode(sentence)[: MOST_TOKENS - 2]
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def pieces(self, text: str) -> list[str]:
        """In a script without spaces, these are words or parts of words."""
        return [
            piece for own in self._pieces.encode(text, out_type=str) if (piece := own.strip("▁"))
        ]

    def rarity(self, word: str) -> float:
        """Minus the log of its chance in the model's hundred languages."""
        return -float(sum(map(self._pieces.get_score, self._pieces.encode(word))))

    def word_table(self) -> Bfloats:
        """Hold it briefly: a few hundred posts bring nearly all of its 190 MB into memory."""
        return self._tensors.mapped(WORD_TABLE)


def load_vocabulary(resources: Resources) -> Vocabulary:
    return Vocabulary(model_folder(resources.downloads))


def model_folder(downloads: Path) -> Path:
    model = _chosen_model()
    return model if isinstance(model, Path) else fetch_model(model, downloads)


def check_sentence_model(downloads: Path) -> None:
    """Raises an M3Error if a fetched file has changed. A user's own folder is taken on trust."""
    if isinstance(model := _chosen_model(), HubModel):
        check_model(model, downloads)


def _chosen_model() -> HubModel | Path:
    name = os.environ.get("M3_SENTENCE_MODEL") or MODEL.repository
    if Path(name).is_dir():
        return Path(name)
    # A copy has revisions of its own, so the checksums alone pin it.
    return MODEL if name == MODEL.repository else replace(MODEL, repository=name, revision="main")
