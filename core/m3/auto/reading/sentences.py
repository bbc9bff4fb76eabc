"""Sentence vectors from a small transformer, run on the CPU."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from m3.base.errors import M3Error
from m3.base.hub import HubModel, check_model, fetch_model
from m3.base.resources import Resources
from m3.text.cleaning import Text

Vectors: TypeAlias = NDArray[np.float32]

WEIGHTS_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
MODEL = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    checksums={
        TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        WEIGHTS_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
)
DIMENSIONS = 384
MOST_TOKENS = 96
MOST_THREADS = 8


class Encoder:
    def __init__(self, folder: Path) -> None:
        # Read at import. Without it the runtime reports to its maker, whatever it is told later.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        try:
            tokenizer = Tokenizer.from_file(folder / TOKENIZER_FILE)
            tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(
                folder / WEIGHTS_FILE, options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # Neither library has a narrower base class.
            raise M3Error(
                f"The sentence model in {folder} cannot be read. "
                "Delete that folder and M3 will fetch the model again."
            ) from error
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))

    def encode(self, sentences: Sequence[str]) -> Vectors:
        """One unit vector a sentence."""
        vectors = list(self._threads.map(self._encode_one, sentences))
        return np.array(vectors, np.float32).reshape(len(sentences), DIMENSIONS)

    def _encode_one(self, sentence: str) -> Vectors:
        # Alone, because an int8 model scales by the whole batch: company would change the vector.
        ids = np.array([self._tokenizer.encode(sentence).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        total: Vectors = self._session.run(None, inputs)[0][0].sum(axis=0)
        return total / np.linalg.norm(total)


def load_encoder(resources: Resources) -> Encoder:
    model = _chosen_model()
    return Encoder(model if isinstance(model, Path) else fetch_model(model, resources.downloads))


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


def sentence_vectors(resources: Resources, texts: Sequence[Text]) -> list[Vectors]:
    vectors = resources.get(load_encoder).encode([text.prose for text in texts])
    # Copies, so that one remembered row does not keep its whole batch in memory.
    return [vector.copy() for vector in vectors]
