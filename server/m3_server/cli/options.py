"""The options that several commands take."""

import os
from pathlib import Path
from typing import Annotated

import typer

from m3.base.errors import InputError

SolrOption = Annotated[
    bool | None,
    typer.Option(
        "--solr/--no-solr",
        help="Search Wikipedia with a private Solr, or with the embedded index. "
        "`m3 serve`, `m3 wiki import` and `m3 wiki download` remember the choice.",
    ),
]
SolrUrlOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Search with an existing Solr or SolrCloud, such as http://localhost:8983/solr. "
        "Phrases from posts go to that host. Credentials: M3_SOLR_USER and M3_SOLR_PASSWORD.",
    ),
]

TextColumnOption = Annotated[
    str | None, typer.Option(help="The column or JSON field with the text.")
]
SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
EncodingOption = Annotated[
    str | None, typer.Option(help="For text that is not Unicode, such as cp1252.")
]

NoDownloadOption = Annotated[
    bool, typer.Option("--no-download", help="Do not fetch Wikipedia when there is none.")
]
NoBrowserOption = Annotated[
    bool, typer.Option("--no-browser", help="Do not open the welcome page at the first start.")
]


def check_output(output: Path, files: list[Path]) -> None:
    """Before the work, which may take minutes."""
    if output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise InputError(f"{output} is being read. Choose another name for the output.")
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file for the output.")
    if not os.access(output if output.exists() else output.parent, os.W_OK):
        raise InputError(f"Cannot write {output}: its folder is missing or it is read-only.")
