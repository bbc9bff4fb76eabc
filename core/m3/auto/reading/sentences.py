"""Sentence vectors from a small multilingual transformer, run on the CPU."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from m3.auto.reading.tensors import Bfloats, widen
from m3.auto.reading.tokens import Vocabulary, load_vocabulary
from m3.auto.weights import ENCODER_FILE, weights_folder
from m3.base.network import Floats
from m3.base.progress import Progress, unreported
from m3.base.resources import Resources
from m3.base.text import Text

Vectors: TypeAlias = Floats

STORY, SUBJECT = 0, 1
"""A sentence has a vector for each level: one tells stories apart, and one subjects."""
LEVELS = (STORY, "story"), (SUBJECT, "subject")
DIMENSIONS = 384
MOST_THREADS = 8
FEED_SHARE = 0.7
"""How much of a feed's mean vector is taken off before its posts are compared."""


class Encoder:
    def __init__(self, vocabulary: Vocabulary, layers: Path) -> None:
        # Read at import. Without it the runtime reports to its maker, whatever it is told later.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self._vocabulary = vocabulary
        self._session = onnxruntime.InferenceSession(layers, options, ["CPUExecutionProvider"])
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))

    def encode(self, sentences: Sequence[str]) -> list[Vectors]:
        """For each sentence, a unit vector of each level."""
        return list(self.start_encoding(sentences))

    def start_encoding(self, sentences: Sequence[str]) -> Iterator[Vectors]:
        """Returns at once. The work leaves the interpreter free."""
        encode_one = partial(self._encode_one, self._vocabulary.word_table())
        return self._threads.map(encode_one, sentences)

    def _encode_one(self, table: Bfloats, sentence: str) -> Vectors:
        # Alone, because an int8 model scales by the whole batch: company would change the vector.
        inputs = {"words": widen(table[self._vocabulary.tokens(sentence)])[None]}
        return np.array(self._session.run(None, inputs)[0][0], np.float32)


def load_encoder(resources: Resources) -> Encoder:
    return Encoder(resources.get(load_vocabulary), resources.get(weights_folder) / ENCODER_FILE)


def reading_meanings(resources: Resources, texts: Sequence[Text]) -> list[Vectors]:
    return resources.get(load_encoder).encode([text.prose for text in texts])


def sentence_vectors(resources: Resources, texts: Sequence[Text]) -> list[Vectors]:
    """One unit vector a text, which has both levels in it."""
    return [unit(both.sum(axis=0)) for both in resources.analyse(reading_meanings, texts)]


def encode_names(
    resources: Resources, names: Sequence[str], progress: Progress = unreported
) -> Vectors:
    """By level, then by name. Names come back with every scroll, so they are remembered."""
    return by_level(resources.analyse(_name_meanings, names, progress, "Naming"))


def by_level(meanings: Sequence[Vectors]) -> Vectors:
    return np.stack(meanings, axis=1) if meanings else np.empty((2, 0, DIMENSIONS), np.float32)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)
    return scaled


def against_feed(meanings: Vectors, few: int = 4) -> Vectors:
    """Each post's vector, less what the posts share. A `few` may all be on one thing."""
    usual = meanings.sum(axis=-2, keepdims=True) / (meanings.shape[-2] + few)
    return unit(meanings - FEED_SHARE * usual)


def _name_meanings(resources: Resources, names: Sequence[str]) -> list[Vectors]:
    return resources.get(load_encoder).encode(names)
