from xml.etree import ElementTree

import pytest

from m3.papers.evaluation.plots import plot, round_ticks
from m3.papers.evaluation.results import Figure


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([0.43, 0.71], [0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75]),
        ([1, 10], [0, 2, 4, 6, 8, 10]),
        ([0.6, 0.6000000000000001], [0.6, 0.8]),
        ([], [0, 0.2]),
    ],
)
def test_ticks_are_round_and_span_the_values(values, ticks):
    assert round_ticks(values) == pytest.approx(ticks)


def test_a_point_stands_at_its_ticks_and_a_name_stays_text():
    series = {"<b>": [0.2, float("nan"), 0.8]}
    picture = ElementTree.fromstring(plot(Figure("", "x", "y", [10, 20, 40], series)))
    labels = {text.text: text for text in picture.findall("{*}text")}
    assert "<b>" in labels
    assert picture.find("{*}polyline").get("points").split() == [
        f"{labels[x].get('x')},{float(labels[y].get('y')) - 4}"
        for x, y in (("10", "0.2"), ("40", "0.8"))
    ]
