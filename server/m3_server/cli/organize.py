"""`m3 organize`."""

import gc
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from m3.base.errors import InputError
from m3.base.model import Detail
from m3_server.cli.options import (
    EncodingOption,
    SheetOption,
    SolrOption,
    SolrUrlOption,
    TextColumnOption,
    check_output,
)

if TYPE_CHECKING:
    from m3.base.model import Overview
    from m3.formats import Reading

OutputFormat = Literal["text", "json", "csv", "html"]
_FORMATS: dict[str, OutputFormat] = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".html": "html",
}


def organize(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="A site's archive or export, JSON, CSV, a workbook, Parquet or one post a line, "
            "gzipped or not. With none, or -, standard input.",
        ),
    ] = None,
    method: Annotated[str, typer.Option(help="How to find topics, such as auto or m3.")] = "auto",
    topics: Annotated[
        int | None, typer.Option(min=1, help="How many topics. By default M3 finds out.")
    ] = None,
    detail: Annotated[Detail, typer.Option(help="How finely to divide the posts.")] = "normal",
    kind: Annotated[
        OutputFormat | None,
        typer.Option("--format", help="By default, as the output's name ends, or else text."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file to write.")] = None,
    text_column: TextColumnOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    solr: SolrOption = None,
    solr_url: SolrUrlOption = None,
) -> None:
    """Find the topics in files of posts."""
    from m3.base.atomic import write_whole
    from m3.formats import read_posts
    from m3.formats.write.writing import render
    from m3_server.cli.progress_bar import showing_progress
    from m3_server.cli.terminal import summary

    if not files and sys.stdin.isatty():
        raise InputError("Name a file of posts, or pipe one in. See: m3 organize --help")
    files = files or [Path("-")]
    output = None if output == Path("-") else output
    kind = kind or (_format_of(output) if output else "text")
    if output:
        check_output(output, files)
    gc.set_threshold(100_000)  # Or a fifth of a long run goes to looking for cycles.
    with showing_progress() as progress, ExitStack() as stack:
        progress("Reading", 0, 0)
        sources = [sys.stdin.buffer if file == Path("-") else file for file in files]
        reading = read_posts(sources, text_column=text_column, sheet=sheet, encoding=encoding)

        from m3.organizer import Organizer  # Only now, so that a bad file is refused at once.

        organizer = stack.enter_context(closing(Organizer.load(solr=solr, solr_url=solr_url)))
        overview = organizer.organize(
            reading.posts, method=method, topic_count=topics, detail=detail, progress=progress
        )
        progress("Writing", 0, 0)
        title = f"Topics in {_name_of(files)}"
        content = None if kind == "text" else render(kind, reading, overview, organizer, title)
    if output:
        write_whole(output, content or _plain_text(reading, overview))
    elif content:
        typer.echo(content.removeprefix(b"\xef\xbb\xbf"), nl=False)  # Only Excel wants the mark.
    else:
        _show(reading, overview)
    outcome = summary(reading, overview) + (f" Wrote {output}." if output else "")
    _remark(outcome if output or content else "", reading, overview)


def _format_of(output: Path) -> OutputFormat:
    if output.suffix.lower() not in _FORMATS:
        raise InputError(f"End {output} in {', '.join(_FORMATS)}, or add --format.")
    return _FORMATS[output.suffix.lower()]


def _name_of(files: list[Path]) -> str:
    if len(files) > 1:
        return f"{len(files)} files"
    return "your posts" if files[0] == Path("-") else files[0].resolve().name


def _plain_text(reading: "Reading", overview: "Overview") -> bytes:
    from m3_server.cli.terminal import overview_lines

    return "".join(f"{line.plain}\n" for line in overview_lines(reading, overview, 120)).encode()


def _show(reading: "Reading", overview: "Overview") -> None:
    from rich.console import Console

    from m3_server.cli.terminal import SHOWN_TOPICS, overview_lines

    console = Console(soft_wrap=True)
    width, most = (console.width, SHOWN_TOPICS) if console.is_terminal else (120, None)
    for line in overview_lines(reading, overview, width, most):
        console.print(line)


def _remark(outcome: str, reading: "Reading", overview: "Overview") -> None:
    from m3_server.cli.terminal import printable

    notices = (notice.message for notice in overview.notices)
    for remark in filter(None, [outcome, reading.describe_skipped(), *reading.notes, *notices]):
        typer.echo(printable(remark), err=True)
