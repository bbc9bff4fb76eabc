"""The experiments on labelling. Every labeller names the same clusters: those of m3."""

from collections.abc import Callable
from statistics import fmean

import numpy as np

from m3.base.method import Group, Rows
from m3.methods import METHODS
from m3.papers.evaluation.judging import LabelJudge
from m3.papers.evaluation.measures import f1_table, match_at, ndcg_at, precision_at
from m3.papers.evaluation.results import Figure, Table, compared
from m3.papers.evaluation.trials import Trials
from m3.papers.labellers.top_labels import RANKED_LABELS
from m3.papers.paper_methods import LABELLERS
from m3.papers.representations.settings import Settings
from m3.papers.wordnet import WordNet

_SHOWN_TOPICS = 10
_SHOWN_LABELS = 5
_SHOWN_CHARACTERS = 90

Marks = list[list[list[bool]]]
"""For each run and topic, which of its labels are correct."""


def labelling_results(trials: Trials) -> list[Table | Figure]:
    """M3's Tables 6, 7 and 8, and its Figure 4."""
    names = trials.labelled.names
    clusters = [_cluster_of_each_topic(trials, seed) for seed in range(trials.runs)]
    labels = {
        labeller: _labels(trials, labeller, clusters)
        for labeller in trials.each("Labelling", [*LABELLERS, "auto"])
    }

    def marked(rule: Callable[[str, str], bool]) -> dict[str, Marks]:
        return {
            labeller: [
                [
                    [rule(label, name) for label in ranking]
                    for ranking, name in zip(run, names, strict=True)
                ]
                for run in runs
            ]
            for labeller, runs in labels.items()
        }

    judge = LabelJudge(trials.labelled.corpus.resources.get(WordNet))
    strict, partial = marked(judge.is_correct), marked(judge.is_part)
    return [
        _table("Precision@10", "Table 6", precision_at, strict, partial),
        _table("NDCG@10", "Table 7", ndcg_at, strict, partial),
        _examples(trials, labels["m3"][0], labels["auto"][0], strict),
        _match_figure("Match@K (M3, Figure 4)", strict),
        _match_figure("Match@K, when part of the name counts", partial),
    ]


def _cluster_of_each_topic(trials: Trials, seed: int) -> list[Rows]:
    """The cluster that has the best F1 for it, even if that is one post left ungrouped."""
    labelled = trials.labelled
    clusters = labelled.clusters(trials.groups("m3", "kmeans", trials.topic_count, seed))
    best = np.unique(clusters)[f1_table(labelled.classes, clusters).argmax(axis=1)]
    return [np.unique(labelled.rows[(clusters == each) & (labelled.rows >= 0)]) for each in best]


def _labels(trials: Trials, labeller: str, clusters: list[list[Rows]]) -> list[list[list[str]]]:
    corpus = trials.labelled.corpus
    distinct = {rows.tobytes(): rows for run in clusters for rows in run if len(rows)}
    groups = list(distinct.values())
    if labeller in LABELLERS:
        rankings = LABELLERS[labeller](corpus, groups, Settings())
    else:
        rankings = METHODS[labeller].label(corpus, trials.features(labeller), [*map(Group, groups)])
    texts = {
        key: [label.text for label in ranking[:RANKED_LABELS]]
        for key, ranking in zip(distinct, rankings, strict=True)
    }
    return [[texts.get(rows.tobytes(), []) for rows in run] for run in clusters]


def _means(measure: Callable[[list[bool], int], float], marks: Marks, k: int) -> list[float]:
    return [fmean(measure(correct, k) for correct in run) for run in marks]


def _table(
    name: str,
    counterpart: str,
    measure: Callable[[list[bool], int], float],
    *rulings: dict[str, Marks],
) -> Table:
    rows = {labeller: [labeller] for labeller in rulings[0]}
    for marks in rulings:
        scores = {labeller: _means(measure, marks[labeller], 10) for labeller in rows}
        for labeller, row in rows.items():
            row += compared(scores[labeller], scores["kphrase"])
    return Table(
        f"Labels, {name} (M3, {counterpart})",
        ["Labeller", "Whole name", "Gain", "p", "Part of the name", "Gain", "p"],
        list(rows.values()),
        "An inflection or a WordNet synonym counts. Gain and p are against kphrase.",
    )


def _match_figure(title: str, marks: dict[str, Marks]) -> Figure:
    ks = [1, 2, 3, 5, 10, 15, RANKED_LABELS]
    series = {name: [fmean(_means(match_at, own, k)) for k in ks] for name, own in marks.items()}
    return Figure(title, "K", "Share of topics named in K labels", ks, series)


def _examples(
    trials: Trials, m3: list[list[str]], auto: list[list[str]], marks: dict[str, Marks]
) -> Table:
    labelled = trials.labelled

    def shown(labels: list[str], correct: list[bool]) -> str:
        pairs = list(zip(labels, correct, strict=True))[:_SHOWN_LABELS]
        return "; ".join(f"{label} †" if right else label for label, right in pairs)

    rows = []
    for topic in np.argsort(-np.bincount(labelled.classes), kind="stable")[:_SHOWN_TOPICS]:
        sample = labelled.rows[labelled.classes == topic].max()
        rows.append(
            [
                labelled.names[topic],
                shown(m3[topic], marks["m3"][0][topic]),
                shown(auto[topic][:1], marks["auto"][0][topic][:1]),
                labelled.corpus.texts[sample].prose[:_SHOWN_CHARACTERS] if sample >= 0 else "",
            ]
        )
    header = ["Topic", "m3's first five labels", "auto's label", "A post"]
    note = "The largest topics, in the first run. † marks a correct label."
    return Table("Sample labels (M3, Table 8)", header, rows, note, quotes_posts=True)
