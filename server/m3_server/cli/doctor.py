"""`m3 doctor`."""

import platform
from collections.abc import Callable
from pathlib import Path

import typer

from m3.base.errors import M3Error
from m3.base.home import check_writable, default_home, downloads_folder
from m3.base.system import check_cpp_runtime
from m3_server.cli.options import SolrOption, SolrUrlOption

_TRIAL_POSTS = ["Tea is brewing", "A pot of green tea"]


def doctor(solr: SolrOption = None, solr_url: SolrUrlOption = None) -> None:
    """Say what is missing and how to mend it.

    Reads every file of the index and of the models, and fetches a model that is absent.
    """
    if not _report("System", _check_system):
        raise typer.Exit(1)  # The other checks could not even be imported.
    from m3.wikipedia.checks import check_index, check_search
    from m3.wikipedia.search.choice import SearchChoice

    home = default_home()
    checks: dict[str, Callable[[], str]] = {
        "Home": lambda: _check_home(home),
        "Extension": _check_extension,
        "Backend": lambda: _describe_backend(home),
        "Sentence model": lambda: _check_sentence_model(home),
        "Parser and WordNet": lambda: _check_parser(home),
        "Wikipedia": lambda: check_index(home, verify=True),
        "Search": lambda: check_search(home, SearchChoice(solr, solr_url)),
    }
    passed = [_report(name, check) for name, check in checks.items()]
    raise typer.Exit(0 if all(passed) else 1)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        mark, finding, passed = typer.style("ok ", fg="green"), check(), True
    except (M3Error, OSError) as error:
        mark, finding, passed = typer.style("FIX", fg="red", bold=True), str(error), False
    typer.echo(f"{mark}  {name}: {finding}")
    return passed


def _check_system() -> str:
    check_cpp_runtime()
    return f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}"


def _check_home(home: Path) -> str:
    check_writable(home)
    return str(home.resolve())


def _check_extension() -> str:
    from m3_server.service.pairing import NOT_BUILT, built_extension

    if built_extension() is None:
        raise M3Error(NOT_BUILT)
    return "built"


def _describe_backend(home: Path) -> str:
    from m3_server.service.running import paired_backend
    from m3_server.service.token import read_token
    from m3_server.welcome.first_visit import welcome_url

    check_writable(home)  # As `m3 serve` does.
    if url := paired_backend(home):
        return f"running at {url}. How to load its extension: {welcome_url(url, read_token(home))}"
    return "not running. Start it with `m3 serve` or `m3 autostart on`."


def _check_sentence_model(home: Path) -> str:
    from m3.auto.reading.tokens import check_sentence_model

    check_sentence_model(downloads_folder(home))
    return _try_method(home, "auto")


def _check_parser(home: Path) -> str:
    from m3.papers.syntax.parser import check_parser

    check_parser(downloads_folder(home))
    return _try_method(home, "m3")


def _try_method(home: Path, method: str) -> str:
    from m3.base.resources import Resources
    from m3.organizer import Organizer

    Organizer(Resources(home)).organize(_TRIAL_POSTS, method=method)
    return f"method {method} works"
