"""`m3 evaluate`."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from m3.base.errors import InputError
from m3_server.cli.options import (
    EncodingOption,
    SheetOption,
    SolrOption,
    SolrUrlOption,
    TextColumnOption,
    check_output,
)

if TYPE_CHECKING:
    from m3.papers.evaluation.results import Table


def evaluate(
    file: Annotated[
        Path, typer.Argument(help="Posts with their topics, in any form that m3 organize reads.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The HTML report. By default NAME-evaluation.html."),
    ] = None,
    per_topic: Annotated[
        int | None, typer.Option(min=1, help="Sample at most this many posts of each topic.")
    ] = None,
    runs: Annotated[int, typer.Option(min=2, max=100, help="Seeded runs of each method.")] = 10,
    method: Annotated[
        list[str] | None,
        typer.Option(help="A further row for the clustering tables, such as m3,theta=0.3."),
    ] = None,
    topic_column: Annotated[
        str, typer.Option(help="The column or JSON field with the topic.")
    ] = "topic",
    text_column: TextColumnOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    solr: SolrOption = None,
    solr_url: SolrUrlOption = None,
) -> None:
    """Reproduce the papers' tables and figures on labelled posts."""
    from m3.base.atomic import write_whole
    from m3.formats import read_posts
    from m3_server.cli.progress_bar import showing_progress
    from m3_server.cli.terminal import printable

    output = output or Path(f"{file.name.partition('.')[0]}-evaluation.html")
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page: end {output} in .html.")
    check_output(output, [file])
    reading = read_posts(file, text_column=text_column, sheet=sheet, encoding=encoding)
    try:
        topics = reading.column(topic_column)
    except InputError as error:
        raise InputError(f"{error} Name the one with the topics: --topic-column NAME") from None

    with showing_progress() as progress, ExitStack() as stack:
        progress("Loading", 0, 0)
        from m3.organizer import Organizer
        from m3.papers.evaluation.experiments import run_experiments
        from m3.papers.evaluation.labelled import labelled_posts
        from m3.papers.evaluation.report import report

        organizer = stack.enter_context(closing(Organizer.load(solr=solr, solr_url=solr_url)))
        labelled = labelled_posts(organizer.resources, reading.posts, topics, per_topic)
        results = run_experiments(
            labelled, runs=runs, further_methods=method or (), progress=progress
        )
    introduction = (
        f"{len(labelled.classes):,} posts of {len(labelled.names):,} topics, from the file's "
        f"{len(topics):,}. Means of {runs} seeded runs, ± their standard deviation."
    )
    typer.echo(introduction)
    for result in results:
        _show(result.as_table())
    write_whole(output, report(f"Evaluation on {file.name}", introduction, results).encode())
    for remark in filter(None, [reading.describe_skipped(), *reading.notes, f"Wrote {output}."]):
        typer.echo(printable(remark), err=True)


def _show(table: "Table") -> None:
    """Ruled for a terminal, and as Markdown for a pipe or a file."""
    import rich.table
    from rich import box
    from rich.console import Console
    from rich.text import Text

    from m3_server.cli.terminal import printable

    console = Console()
    if not console.is_terminal:
        console.width = 400
    style = box.SIMPLE_HEAD if console.is_terminal else box.MARKDOWN
    grid = rich.table.Table(box=style, collapse_padding=console.is_terminal)
    for name in table.header:
        grid.add_column(Text(name), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    console.print(Text(f"\n{table.title}", "bold"), grid, Text(table.note), sep="\n")
