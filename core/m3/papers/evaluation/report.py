"""The results as one HTML page with plots. It holds no post and loads nothing."""

import base64
from collections.abc import Iterable
from html import escape

from m3.papers.evaluation.plots import plot
from m3.papers.evaluation.results import Figure, Table

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { border-bottom: 1px solid #ccc; padding: .25rem .75rem; text-align: left }
img { max-width: 100% }
"""


def report(title: str, introduction: str, results: Iterable[Table | Figure]) -> str:
    sections = "\n".join(map(_section, results))
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>\n<p>{escape(introduction)}</p>\n"
        f"{sections}\n</html>\n"
    )


def _section(result: Table | Figure) -> str:
    heading = f"<h2>{escape(result.title)}</h2>"
    if isinstance(result, Table):
        return f"{heading}\n{_table(result)}"
    source = f"data:image/svg+xml;base64,{base64.b64encode(plot(result).encode()).decode()}"
    image = f'<img alt="A plot of the table below" src="{source}">'
    return f"{heading}\n{image}\n{_table(result.as_table())}"


def _table(table: Table) -> str:
    width = len(table.header) - table.quotes_posts

    def row(cells: list[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells[:width])}</tr>"

    rows = "\n".join([row(table.header, "th"), *(row(cells, "td") for cells in table.rows)])
    return f"<table>\n{rows}\n</table>\n<p>{escape(table.note)}</p>"
