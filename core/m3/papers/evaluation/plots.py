"""A figure as SVG: bars if its x values are names, and lines if they are numbers."""

import math
from collections.abc import Callable, Iterator, Sequence
from html import escape

from m3.papers.evaluation.results import Figure

_WIDTH, _HEIGHT = 760, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 560, 15, 325
_MOST_TICKS = 8
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
# Circle, square, diamond and two triangles, so that lines differ without colour too.
_MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5 5 5-5 5-5-5z",
    "m0-5 5 9h-10z",
    "m0 5 5-9h-10z",
)

Scale = Callable[[float], float]


def plot(figure: Figure) -> str:
    numbers = [x for x in figure.x if not isinstance(x, str)]
    values = [y for series in figure.series.values() for y in series if math.isfinite(y)]
    ticks = round_ticks(values if numbers else [0, *values])
    height = _scale(ticks[0], ticks[-1], _BOTTOM, _TOP)
    parts = []
    for tick in ticks:
        parts.append(f'<path d="M{_LEFT} {height(tick)}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(_text(_LEFT - 8, height(tick) + 4, f"{tick:g}", "end"))
    parts += _lines(figure, numbers, height) if numbers else _bars(figure, height)
    for number, name in enumerate(figure.series):
        parts.append(_marker(number, _RIGHT + 22, _TOP + 8 + 22 * number))
        parts.append(_text(_RIGHT + 34, _TOP + 12 + 22 * number, name, "start"))
    upright = _text(-(_TOP + _BOTTOM) / 2, 18, figure.y_label)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="13">{"".join(parts)}'
        f"{_text((_LEFT + _RIGHT) / 2, _HEIGHT - 10, figure.x_label)}"
        f'<g transform="rotate(-90)">{upright}</g></svg>'
    )


def round_ticks(values: Sequence[float]) -> list[float]:
    """Two or more, which span the values in steps of 1, 2 or 5 times a power of ten."""
    low, high = round(min(values, default=0), 9), round(max(values, default=0), 9)
    least = (high - low or 1) / _MOST_TICKS
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    return [count * step for count in range(first, max(last, first + 1) + 1)]


def _lines(figure: Figure, xs: Sequence[float], height: Scale) -> Iterator[str]:
    ticks = round_ticks(xs)
    across = _scale(ticks[0], ticks[-1], _LEFT + 10, _RIGHT - 10)
    yield from (_text(across(tick), _BOTTOM + 20, f"{tick:g}") for tick in ticks)
    for number, ys in enumerate(figure.series.values()):
        points = [(across(x), height(y)) for x, y in zip(xs, ys, strict=True) if math.isfinite(y)]
        course = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polyline points="{course}" fill="none" stroke="{_colour(number)}"/>'
        yield from (_marker(number, x, y) for x, y in points)


def _bars(figure: Figure, height: Scale) -> Iterator[str]:
    across = _scale(0, len(figure.x), _LEFT, _RIGHT)
    yield from (_text(across(at + 0.5), _BOTTOM + 20, str(x)) for at, x in enumerate(figure.x))
    width = 0.8 / len(figure.series)
    for number, ys in enumerate(figure.series.values()):
        for at, y in enumerate(ys):
            left = at + 0.1 + number * width
            if math.isfinite(y):
                course = f"M{across(left)} {height(0)}V{height(y)}H{across(left + width)}"
                yield f'<path d="{course}V{height(0)}z" fill="{_colour(number)}"/>'


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: round(start + (value - low) / (high - low) * (end - start), 1)


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def _marker(number: int, x: float, y: float) -> str:
    return f'<path d="M{x} {y}{_MARKERS[number % len(_MARKERS)]}" fill="{_colour(number)}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
