"""`m3 wiki`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from m3.base.errors import M3Error
from m3.base.home import check_writable, default_home
from m3_server import DEFAULT_WIKI
from m3_server.cli.options import SolrOption, SolrUrlOption

if TYPE_CHECKING:
    from m3.base.progress import Progress
    from m3.wikipedia.indexes import Manifest
    from m3.wikipedia.search.choice import SearchChoice


app = typer.Typer(no_args_is_help=True, help="Download, import and inspect the Wikipedia index.")


@app.command()
def download(
    name: Annotated[str, typer.Argument(help="Such as enwiki or dewiki.")] = DEFAULT_WIKI,
    solr: SolrOption = None,
    solr_url: SolrUrlOption = None,
) -> None:
    """Download a Wikipedia and import it. A stopped download resumes."""
    from m3.wikipedia.download.downloader import download_wiki
    from m3.wikipedia.search.choice import SearchChoice

    home, search = default_home(), SearchChoice(solr, solr_url)
    with _replacing_index(home) as progress:
        manifest = download_wiki(home, name, search=search, announce=typer.echo, progress=progress)
    _conclude(home, manifest, search)


@app.command("import")
def import_(
    dumps: Annotated[
        list[Path],
        typer.Argument(metavar="DUMP...", help="MediaWiki XML (plain, bz2 or gzip), or a folder."),
    ],
    solr: SolrOption = None,
    solr_url: SolrUrlOption = None,
) -> None:
    """Build the index from dump files. The old index serves until the new one is whole."""
    from m3.wikipedia.importing.importer import import_dumps
    from m3.wikipedia.search.choice import SearchChoice

    home, search = default_home(), SearchChoice(solr, solr_url)
    with _replacing_index(home) as progress:
        manifest = import_dumps(home, dumps, search=search, progress=progress)
    _conclude(home, manifest, search)


@app.command()
def status(solr: SolrOption = None, solr_url: SolrUrlOption = None) -> None:
    """Show the index's source, date, counts, size and format."""
    from rich.filesize import decimal

    from m3.wikipedia.checks import check_index, check_search
    from m3.wikipedia.indexes import index_folder, read_manifest
    from m3.wikipedia.search.choice import SearchChoice

    home = default_home()
    if (manifest := read_manifest(home)) is None:
        typer.echo("There is no Wikipedia index yet. Run `m3 wiki download`.")
        return
    check_index(home)
    folder, counts, files = index_folder(home, manifest), manifest.counts, manifest.files
    more_files = f" and {len(files) - 1} more" if files[1:] else ""
    rows = {
        "Source": f"{manifest.wiki}, from {files[0]}{more_files}",
        "Dump date": manifest.dump_date or "not stated in the dump",
        "Imported": manifest.imported,
        "Articles": f"{counts.articles:,}, not counting "
        f"{counts.navigation_pages:,} disambiguation and list pages",
        "Redirects": f"{counts.redirects:,}",
        "Concepts": f"{counts.concepts:,}",
        "Anchors": f"{counts.anchors:,}",
        "Links": f"{counts.links:,}",
        "Categories": f"{counts.categories:,}",
        "Size": decimal(sum(path.stat().st_size for path in folder.rglob("*"))),
        "Folder": str(folder),
        "Format": f"version {manifest.format}",
    }
    for label, value in rows.items():
        typer.echo(f"{label:<12}{value}")
    typer.echo(f"{'Search':<12}{check_search(home, SearchChoice(solr, solr_url))}")


@contextmanager
def _replacing_index(home: Path) -> Iterator["Progress"]:
    from m3.wikipedia.indexes import manifest_path
    from m3_server.cli.progress_bar import showing_steps

    check_writable(home)
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    kept = " The old index is still in use." if manifest_path(home).exists() else ""
    try:
        with showing_steps() as progress:
            yield progress
    except M3Error as error:
        raise M3Error(f"{error}{kept}") from None
    except KeyboardInterrupt:
        typer.echo(f"m3: Interrupted.{kept}", err=True)
        raise typer.Exit(130) from None


def _conclude(home: Path, manifest: "Manifest", search: "SearchChoice") -> None:
    search.remember(home)
    counts = manifest.counts
    typer.echo(
        f"Imported {manifest.wiki}: {counts.articles:,} articles and {counts.redirects:,} "
        f"redirects. Disambiguation and list pages left out: {counts.navigation_pages:,}."
    )
    if counts.stalled_pages:
        typer.echo(f"Pages that stalled the parser, kept as plain text: {counts.stalled_pages:,}.")
    if search.url:
        typer.echo("To search on that Solr, give the same --solr-url to `m3 serve`.")
