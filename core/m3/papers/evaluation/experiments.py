"""Every experiment of both papers, in their order."""

from collections.abc import Iterator, Sequence

from m3.base.errors import M3Error
from m3.base.progress import Progress, unreported
from m3.methods import find_method
from m3.papers.evaluation import clustering
from m3.papers.evaluation.labelled import Labelled
from m3.papers.evaluation.labelling import labelling_results
from m3.papers.evaluation.results import Figure, Table
from m3.papers.evaluation.trials import Trials


def run_experiments(
    labelled: Labelled,
    *,
    runs: int = 10,
    further_methods: Sequence[str] = (),
    progress: Progress = unreported,
) -> list[Table | Figure]:
    """`further_methods` become rows of Table 3."""
    for method in further_methods:
        find_method(method)
    if not labelled.corpus.resources.wikipedia:
        raise M3Error("The papers' methods need Wikipedia. To get it, run: m3 wiki download")
    results = []
    for result in _results(Trials(labelled, runs, progress), further_methods):
        # A method goes on without a search server that is down, but its figures would be false.
        if labelled.corpus.notices:
            raise M3Error(f"Evaluation stopped. {labelled.corpus.notices[0].message}")
        results.append(result)
    return results


def _results(trials: Trials, further_methods: Sequence[str]) -> Iterator[Table | Figure]:
    methods = [*clustering.REPRESENTATIONS, *further_methods]
    yield clustering.representation_table(trials, "kmeans", methods)
    yield clustering.representation_table(trials, "em", methods)
    yield clustering.lda_figure(trials)
    yield from labelling_results(trials)
    yield clustering.v_measure_figure(trials)
    yield clustering.theta_figure(trials)
    yield clustering.w_figure(trials)
