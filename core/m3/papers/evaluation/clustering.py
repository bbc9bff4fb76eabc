"""The experiments on clustering."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from m3.papers.evaluation.measures import accuracy, f1, rand_index, v_measure
from m3.papers.evaluation.results import Figure, Table, compared, p_value, summary
from m3.papers.evaluation.trials import Trials
from m3.papers.paper_methods import takes_any_clusterer
from m3.papers.representations.settings import Settings

REPRESENTATIONS = ("bow", "bop", "bot", "wordnet", "wiki", "wiki-wordnet", "semknow", "m3")
_HIDDEN_CONCEPTS = ("stems", "concepts", "concepts-categories")
_CLUSTERER_NAMES = {"kmeans": "k-means", "em": "EM"}
_THETAS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9)
_WS = (1, 5, 10, 20, 40)
_RUNS_OF_A_CURVE = 3


def representation_table(trials: Trials, clusterer: str, methods: Sequence[str]) -> Table:
    """M3's Table 3, for one clusterer. The first method is the baseline."""
    title = f"Clustering with {_CLUSTERER_NAMES[clusterer]}"
    count = trials.topic_count
    setups: dict[str, tuple[str, str | None, int | None, int]] = {
        **{
            method: (method, clusterer if takes_any_clusterer(method) else None, count, trials.runs)
            for method in methods
        },
        "auto, told k": ("auto", None, count, 1),
        "auto": ("auto", None, None, 1),
    }
    scores = {
        name: [trials.scores(measure, *setups[name]) for measure in (f1, accuracy, rand_index)]
        for name in trials.each(title, list(setups))
    }
    base_f1, base_accuracy, _ = scores[methods[0]]
    rows = [
        [name, *compared(f1s, base_f1), *compared(accuracies, base_accuracy), summary(rands)]
        for name, (f1s, accuracies, rands) in scores.items()
    ]
    rival = max(sorted(set(methods) - {"m3"}), key=lambda method: fmean(scores[method][0]))
    return Table(
        f"{title} (M3, Table 3)",
        ["Method", "F1", "Gain", "p", "Accuracy", "Gain", "p", "Rand index"],
        rows,
        f"k = {count}. Gain and p are against {methods[0]}. F1 of m3 against its best rival, "
        f"{rival}: p {p_value(scores['m3'][0], scores[rival][0])}. "
        "A method that has or names its own clusterer keeps it. That of auto needs no seed.",
    )


def lda_figure(trials: Trials) -> Figure:
    methods = {"bow": "bow", "bow + LDA": "bow,reduction=lda"}
    methods |= {"m3": "m3", "m3 + LDA": "m3,reduction=lda"}
    series = {
        name: [
            fmean(trials.scores(measure, methods[name], "kmeans", trials.topic_count, trials.runs))
            for measure in (f1, accuracy)
        ]
        for name in trials.each("Reducing with LDA", list(methods))
    }
    title = "LDA before k-means (M3, Figure 3)"
    return Figure(title, "Measure", f"Mean of {trials.runs} runs", ["F1", "Accuracy"], series)


def v_measure_figure(trials: Trials) -> Figure:
    """The paper's k reaches four times the square root of the number of posts."""
    size = len(trials.labelled.corpus)
    counts = {round(math.sqrt(size) * 2**power) for power in range(-3, 3)} | {trials.topic_count}
    ks = sorted({min(max(count, 2), size) for count in counts})
    runs = min(trials.runs, _RUNS_OF_A_CURVE)
    series: dict[str, list[float]] = {method: [] for method in _HIDDEN_CONCEPTS}
    for method, k in trials.each("Bisecting k-means", list(product(_HIDDEN_CONCEPTS, ks))):
        series[method].append(fmean(trials.scores(v_measure, method, "bisecting", k, runs)))
    title = "Bisecting k-means (Mining Hidden Concepts, Figure 1)"
    return Figure(title, "k", f"V-measure, mean of {runs} runs", ks, series)


def theta_figure(trials: Trials) -> Figure:
    return _sweep(trials, "theta", _THETAS)


def w_figure(trials: Trials) -> Figure:
    return _sweep(trials, "w", _WS)


def _sweep(trials: Trials, parameter: str, values: Sequence[float]) -> Figure:
    series: dict[str, list[float]] = {"F1": [], "Accuracy": []}
    for value in trials.each(f"Varying {parameter}", values):
        method = "m3" if value == getattr(Settings(), parameter) else f"m3,{parameter}={value}"
        for name, measure in (("F1", f1), ("Accuracy", accuracy)):
            scores = trials.scores(measure, method, "kmeans", trials.topic_count, trials.runs)
            series[name].append(fmean(scores))
    title = f"m3 with k-means, by {parameter}"
    return Figure(title, parameter, f"Mean of {trials.runs} runs", values, series)
