"""Sentence vectors from a small transformer, run on the CPU."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from m3.base.errors import M3Error
from m3.base.resources import Resources
from m3.text.cleaning import Text

Vectors: TypeAlias = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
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
    return Encoder(model_folder(resources.downloads))


def model_folder(downloads: Path) -> Path:
    """The model's files, fetched if absent. Once they are here the hub is never asked again."""
    name = os.environ.get("M3_SENTENCE_MODEL") or DEFAULT_MODEL
    if Path(name).is_dir():
        return Path(name)
    folder = downloads / name.replace("/", "--")
    for file in (TOKENIZER_FILE, WEIGHTS_FILE):
        if not (folder / file).exists():
            _download(name, file, folder)
    return folder


def _download(name: str, file: str, folder: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(name, file, local_dir=folder)
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise M3Error(
            f"The sentence model {name} is missing and could not be fetched from huggingface.co. "
            "Connect to the internet and try again, or set M3_SENTENCE_MODEL to a folder with "
            f"{TOKENIZER_FILE} and {WEIGHTS_FILE}."
        ) from error


def sentence_vectors(resources: Resources, texts: Sequence[Text]) -> list[Vectors]:
    vectors = resources.get(load_encoder).encode([text.prose for text in texts])
    # Copies, so that one remembered row does not keep its whole batch in memory.
    return [vector.copy() for vector in vectors]
