"""`m3 link`."""

import json
from dataclasses import asdict
from typing import Annotated, Literal

import typer


def link(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="The text of a post.")],
    linker: Annotated[
        Literal["auto", "paper"], typer.Option(help="M3's own, or that of Mining Hidden Concepts.")
    ] = "auto",
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="By default 0.4, or the paper's 0.2. 0 shows all."),
    ] = None,
    kind: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Show the Wikipedia concepts that a text mentions."""
    from m3.organizer import Organizer
    from m3_server.cli.terminal import printable

    organizer = Organizer.load(solr=False)  # Linking searches nothing.
    links = organizer.link(" ".join(text), linker=linker, min_confidence=min_confidence)
    if kind == "json":
        typer.echo(json.dumps([asdict(found) for found in links], ensure_ascii=False, indent=2))
        return
    if not links:
        typer.echo("No concept found. --min-confidence 0 shows doubtful ones too.", err=True)
    mentions = max((len(found.mention) for found in links), default=0)
    concepts = max((len(found.concept) for found in links), default=0)
    for found in links:
        mention, concept = printable(found.mention), printable(found.concept)
        typer.echo(
            f"{mention:{mentions}}  {concept:{concepts}}  {found.confidence:.2f}  {found.url}"
        )
