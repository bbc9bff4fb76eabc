"""What the experiments give: tables and figures, ready to be shown."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    quotes_posts: bool = False
    """Its last column does, and so stays out of files."""

    def as_table(self) -> "Table":
        return self


@dataclass(frozen=True)
class Figure:
    title: str
    x_label: str
    y_label: str
    x: Sequence[float] | Sequence[str]
    """Names make a bar chart, and numbers a line chart."""
    series: dict[str, list[float]]

    def as_table(self) -> Table:
        rows = [[name, *(f"{y:.3f}" for y in values)] for name, values in self.series.items()]
        return Table(self.title, [self.x_label, *map(str, self.x)], rows, f"{self.y_label}.")


def compared(runs: Sequence[float], baseline: Sequence[float]) -> list[str]:
    """Three cells: the mean and spread, the gain over the baseline, and the t-test's p."""
    if runs is baseline:
        return [summary(runs), "", ""]
    gain = f"{np.mean(runs) / np.mean(baseline) - 1:+.1%}" if np.mean(baseline) else "-"
    return [summary(runs), gain, p_value(runs, baseline)]


def summary(runs: Sequence[float]) -> str:
    spread = f" ±{np.std(runs, ddof=1):.3f}" if len(runs) > 1 else ""
    return f"{np.mean(runs):.3f}{spread}"


def p_value(runs: Sequence[float], baseline: Sequence[float]) -> str:
    """Welch's two-sided test. What needs no seed has one run, which is taken as exact."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # Runs that are all equal.
        if len(runs) == 1:
            p = stats.ttest_1samp(baseline, runs[0]).pvalue
        else:
            p = stats.ttest_ind(runs, baseline, equal_var=False).pvalue
    return "-" if np.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"
