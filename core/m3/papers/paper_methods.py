"""The systems of the two papers, by name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from m3.base.corpus import Corpus
from m3.base.errors import InputError, look_up
from m3.base.method import Label, Method, Rows
from m3.papers.clusterers import bisecting_k_means, expectation_maximization, k_means
from m3.papers.labellers.frequent_concepts import by_titles, by_wordnet
from m3.papers.labellers.informativeness import by_informativeness
from m3.papers.labellers.key_phrases import by_key_phrases
from m3.papers.partition import Clusterer, partition
from m3.papers.representations import bags, enriched, hidden_concepts
from m3.papers.representations.lda import reduce_by_lda
from m3.papers.representations.representation import Representation
from m3.papers.representations.settings import Settings
from m3.papers.representations.trees import TREES_AND_CONCEPTS
from m3.papers.representations.vectors import SparseVectors

PaperLabeller: TypeAlias = Callable[[Corpus, Sequence[Rows], Settings], list[list[Label]]]

CLUSTERERS: dict[str, Clusterer] = {
    "kmeans": k_means,
    "em": expectation_maximization,
    "bisecting": bisecting_k_means,
}
LABELLERS: dict[str, PaperLabeller] = {
    "kphrase": by_key_phrases,
    "wordnet": by_wordnet,
    "wiki": by_titles,
    "m3": by_informativeness,
    "m3-vetted": partial(by_informativeness, vetted=True),
}
REDUCTIONS: dict[str, Callable[[SparseVectors], SparseVectors]] = {
    "none": lambda vectors: vectors,
    "lda": reduce_by_lda,
}
SYSTEMS: dict[str, tuple[Representation, str, str]] = {
    "bow": (bags.WORDS, "kmeans", "kphrase"),
    "bop": (bags.PHRASES, "kmeans", "kphrase"),
    "bot": (bags.TREES, "kmeans", "kphrase"),
    "wordnet": (enriched.WITH_WORDNET, "kmeans", "wordnet"),
    "wiki": (enriched.WITH_WIKIPEDIA, "kmeans", "wiki"),
    "wiki-wordnet": (enriched.KNOWLEDGE_ONLY, "kmeans", "wiki"),
    "semknow": (enriched.SEMKNOW, "kmeans", "wiki"),
    "m3": (TREES_AND_CONCEPTS, "kmeans", "m3-vetted"),
    "stems": (hidden_concepts.STEMS, "bisecting", "kphrase"),
    "concepts": (hidden_concepts.CONCEPTS, "bisecting", "kphrase"),
    "concepts-categories": (hidden_concepts.CATEGORIES, "bisecting", "kphrase"),
}
_OPTIONS = ("clusterer", "labeller", "reduction", "w", "theta")


def configured(spec: str) -> Method[SparseVectors]:
    """A system's name, with any options after commas: "m3,clusterer=em,theta=0.3"."""
    representation, options = _parse(spec)
    settings = _settings(options)
    reduce = look_up("reduction", options["reduction"], REDUCTIONS)
    label = look_up("labeller", options["labeller"], LABELLERS)
    return Method(
        lambda corpus: reduce(representation(corpus, settings)),
        partial(partition, look_up("clusterer", options["clusterer"], CLUSTERERS)),
        lambda corpus, _, groups: _or_phrases(label, corpus, [g.rows for g in groups], settings),
    )


def is_paper_method(spec: str) -> bool:
    return _split(spec)[0] in SYSTEMS


def takes_any_clusterer(spec: str) -> bool:
    """Whether it is a paper's method whose options name no clusterer."""
    return is_paper_method(spec) and "clusterer" not in _split(spec)[1]


def search_effort(spec: str) -> float:
    """How many articles it reads for each phrase, where the paper's number is 1. 0 if none."""
    representation, options = _parse(spec)
    searches = representation.maps_phrases or options["labeller"] in ("m3", "m3-vetted")
    return searches * _settings(options).w / Settings().w


def _split(spec: str) -> tuple[str, dict[str, str]]:
    name, *given = (part.strip() for part in spec.split(","))
    options = {key.strip(): value.strip() for key, _, value in (o.partition("=") for o in given)}
    return name, options


def _parse(spec: str) -> tuple[Representation, dict[str, str]]:
    name, options = _split(spec)
    representation, clusterer, labeller = look_up("paper method", name, SYSTEMS)
    for option in options:
        look_up("option", option, dict.fromkeys(_OPTIONS))
    usual = {"clusterer": clusterer, "labeller": labeller, "reduction": "none"}
    return representation, usual | options


def _settings(options: dict[str, str]) -> Settings:
    usual = Settings()
    try:
        w, theta = int(options.get("w", usual.w)), float(options.get("theta", usual.theta))
    except ValueError as error:
        raise InputError("w takes a whole number and theta a fraction: w=20,theta=0.5.") from error
    return Settings(w, theta)


def _or_phrases(
    labeller: PaperLabeller, corpus: Corpus, groups: Sequence[Rows], settings: Settings
) -> list[list[Label]]:
    """Where the knowledge base gives no name, or none that is free, a group's own phrases do."""
    rankings = labeller(corpus, groups, settings)
    if labeller is by_key_phrases:
        return rankings
    phrases = by_key_phrases(corpus, groups, settings)
    return [known + own for known, own in zip(rankings, phrases, strict=True)]


PAPER_METHODS: dict[str, Method[SparseVectors]] = {name: configured(name) for name in SYSTEMS}
