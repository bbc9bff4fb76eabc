"""Every file of an index, damaged in turn."""

import json
import shutil
from contextlib import suppress

import pytest
from paper_samples import PAGES, TEXTS
from small_wikipedia import import_pages

from m3.base.errors import M3Error
from m3.base.resources import Resources
from m3.papers.syntax.parser import check_parser, load_parser
from m3.wikipedia import indexes
from m3.wikipedia.checks import check_index
from m3.wikipedia.indexes import DamagedIndex
from m3.wikipedia.opening import open_wikipedia
from m3.wikipedia.search import documents


def zero_the_middle(content):
    third = len(content) // 3
    return content[:third] + bytes(third) + content[2 * third :]


PLAIN_DAMAGE = {
    "cut in half": lambda content: content[: len(content) // 2],
    "cut by a row": lambda content: content[:-16],
    "emptied": lambda content: b"",
    "zeroed": lambda content: bytes(len(content)),
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return import_pages(tmp_path_factory.mktemp("whole"), PAGES)


@pytest.fixture
def home(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "home")


def each_file_damaged(home, damage):
    files = [path for path in indexes.wikipedia_folder(home).rglob("*") if path.is_file()]
    contents = {path: path.read_bytes() for path in files}
    changed = {path: content for path, content in contents.items() if damage(content) != content}
    assert len(files) > 30
    assert changed
    for path, content in changed.items():
        replace(path, damage(content))
        yield path.name
        replace(path, content)


def replace(path, content):
    path.unlink()  # An earlier opening may still have it mapped.
    path.write_bytes(content)


def is_called_damaged(check):
    try:
        check()
    except DamagedIndex:
        return True
    return False


def drop_checksums(home):
    manifest = json.loads(indexes.manifest_path(home).read_bytes())
    del manifest["checksums"]
    indexes.manifest_path(home).write_text(json.dumps(manifest))


@pytest.mark.parametrize("damage", PLAIN_DAMAGE.values(), ids=PLAIN_DAMAGE)
@pytest.mark.parametrize("has_checksums", [True, False])
def test_a_cut_or_zeroed_file_is_noticed_on_opening(home, damage, has_checksums):
    if not has_checksums:
        drop_checksums(home)
    for name in each_file_damaged(home, damage):
        assert is_called_damaged(lambda: open_wikipedia(home)), name
    assert open_wikipedia(home).search.search([["lava"]])[0]


def test_damage_inside_a_file_is_found_by_the_doctor(home):
    for name in each_file_damaged(home, zero_the_middle):
        assert is_called_damaged(lambda: check_index(home, verify=True)), name
        with suppress(DamagedIndex):  # Searching may notice it too, but fails in no other way.
            wikipedia = open_wikipedia(home)
            wikipedia.search.search([text.split() for text in TEXTS], require_all=False)
            list(documents(indexes.index_folder(home, wikipedia.manifest)))
    assert "no checksums" not in check_index(home, verify=True)


def test_an_index_without_checksums_is_sound_and_says_so(home):
    drop_checksums(home)
    assert "no checksums" in check_index(home, verify=True)


@pytest.mark.parametrize(
    "pages",
    [
        {"Tea": "Hot.\n[[Category:Drinks]]"},
        {"Tea": "With [[Cake]].", "Cake": "Sweet."},
        {"Tea": "Hot.", "Cake": "With [[Tea]]."},
    ],
)
def test_a_wiki_whose_files_are_rightly_zeros_opens(tmp_path, pages):
    assert open_wikipedia(import_pages(tmp_path, pages), verify=True).store.title(0) == "Tea"


def test_a_damaged_parser_names_its_mend(tmp_path, monkeypatch):
    usual = Resources(tmp_path).downloads
    check_parser(usual)
    shutil.copytree(usual / "parser", tmp_path / "parser")
    monkeypatch.setenv("M3_DOWNLOADS", str(tmp_path))
    next(tmp_path.glob("parser/**/tagger/model")).write_bytes(bytes(100))
    for attempt in (lambda: check_parser(tmp_path), lambda: load_parser(Resources(tmp_path))):
        with pytest.raises(M3Error, match="parser is damaged"):
            attempt()
