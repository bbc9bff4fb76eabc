"""Which columns hold the text, going by what they hold as well as by their names."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from m3.formats.read.cells import count_words, has_value
from m3.formats.read.columns import (
    FAMILIAR_NAMES,
    SURE_TEXT_NAMES,
    TITLE_NAMES,
    USUAL_NAMES,
    plain_name,
)

Cells = Mapping[str, str]
_SAMPLED_VALUES = 100
PROSE_WORDS = 3
_PLAINLY_MORE = 2.5
"""A column with no usual name is the text if it says this many times as much as any other."""
_NAME_IS_WORTH = 5
"""A column with a usual name gives way to one that says this many times as much."""


class TextColumns(NamedTuple):
    body: str
    title: str | None = None
    rivals: Sequence[str] = ()
    """Others that could have been the text."""


class _Content(NamedTuple):
    words: float
    """In all its distinct values: a column of kinds says little, however long it is."""
    is_prose: bool


def choose_text(names: Sequence[str], rows: Sequence[Cells]) -> TextColumns | None:
    usual = USUAL_NAMES["text"]
    named = [name for name in names if plain_name(name) in usual]
    named.sort(key=lambda name: usual.index(plain_name(name)))
    words = {name: _content(name, rows).words for name in named}
    worded = [name for name in named if words[name]]
    if not (likely := [name for name in worded if plain_name(name) in SURE_TEXT_NAMES]):
        others = {n: _content(n, rows) for n in names if plain_name(n) not in FAMILIAR_NAMES}
        prose = {name: content.words for name, content in others.items() if content.is_prose}
        most = max([0, *words.values(), *prose.values()])
        likely = [name for name in worded if words[name] * _NAME_IS_WORTH >= most]
        close = [name for name in prose if prose[name] * _PLAINLY_MORE > most]
        if not likely:
            likely = close if len(close) == 1 else worded or _unnumbered(named, rows)
        worded += prose
    if not likely:
        return None
    body, titles = likely[0], [name for name in worded if plain_name(name) in TITLE_NAMES]
    if body in titles:
        body = next((name for name in worded if name in named and name not in titles), body)
    title = next((name for name in titles if name != body and _varies(name, rows)), None)
    return TextColumns(body, title, [name for name in worded if name not in (body, title)])


def _content(name: str, rows: Sequence[Cells]) -> _Content:
    values = [
        value for value in dict.fromkeys(row.get(name, "") for row in rows) if has_value(value)
    ]
    counts = [count_words(value) for value in values[:: len(values) // _SAMPLED_VALUES + 1]]
    if sum(map(bool, counts)) * 5 <= len(counts):  # A few remarks among numbers.
        return _Content(0, False)
    is_prose = sum(count >= PROSE_WORDS for count in counts) * 2 >= len(counts)
    return _Content(sum(counts) * len(values) / len(counts), is_prose)


def _unnumbered(names: Sequence[str], rows: Sequence[Cells]) -> list[str]:
    """`Comments` may count them."""
    return [name for name in names if not all(row.get(name, "").isdecimal() for row in rows)]


def _varies(name: str, rows: Sequence[Cells]) -> bool:
    """One title on every row is that of the page which the rows came from."""
    return len(rows) < 3 or any(row.get(name) != rows[0].get(name) for row in rows)
