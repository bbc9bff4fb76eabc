import bz2
import gzip

import pytest
from small_wikipedia import dump_xml, import_pages, write_dump

from m3.base.errors import InputError, M3Error
from m3.wikipedia import indexes
from m3.wikipedia.importing.dump import pieces
from m3.wikipedia.importing.importer import import_dumps
from m3.wikipedia.opening import open_wikipedia

PAGES = {"Café": "Serves <b>tea</b> & cake.", "Cafe": "#REDIRECT [[Café]]"}
XML = dump_xml(PAGES)
OLD_SCHEMA = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/" xml:lang="it">
<siteinfo><namespaces><namespace key="14">Categoria</namespace></namespaces></siteinfo>
<page><title>Categoria:Tè</title><revision><text>x</text></revision></page>
<page><title>Te</title><redirect/><revision><text>#RINVIA [[Tè]]</text></revision></page>
<page><title>Tè: storia</title>
<revision><text>a</text></revision><revision><text>b</text></revision>
</page></mediawiki>"""


def pages_of(tmp_path, content):
    (tmp_path / "dump").write_bytes(content)
    return [page[:4] for piece in pieces(tmp_path / "dump") for page in piece.pages()]


@pytest.mark.parametrize(
    "content",
    [
        XML.encode("utf-8-sig"),
        XML.encode("utf-16"),
        f'<?xml version="1.0" encoding="utf-8"?>\n{XML}'.replace("\n", "\r\n").encode(),
        gzip.compress(XML.encode()),
        bz2.compress(XML.encode()[:400]) + bz2.compress(XML.encode()[400:]),
    ],
    ids=["marked", "utf-16", "crlf", "gzip", "multistream"],
)
def test_every_form_reads_alike(tmp_path, content):
    assert pages_of(tmp_path, content) == [
        (0, "Café", None, PAGES["Café"]),
        (0, "Cafe", "Café", PAGES["Cafe"]),
    ]


def test_an_old_schema_with_local_names(tmp_path):
    assert pages_of(tmp_path, OLD_SCHEMA.encode()) == [
        (14, "Tè", None, "x"),
        (0, "Te", "Tè", "#RINVIA [[Tè]]"),
        (0, "Tè: storia", None, "b"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (XML.encode()[:-60], "truncated"),
        (bz2.compress(XML.encode())[:-20], "truncated"),
        (gzip.compress(XML.encode())[:-20], "truncated"),
        (b"BZh9" + bytes(100), "damaged"),
        (XML.replace("</title>", "</titel>").encode(), "broken XML"),
        (b"<html>404</html>", "not a MediaWiki"),
        (b"", "not a MediaWiki"),
    ],
    ids=["plain", "bz2", "gzip", "garbage", "tags", "html", "empty"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        pages_of(tmp_path, content)


def test_parts_link_to_each_other_and_a_repeated_page_counts_once(tmp_path):
    write_dump(tmp_path / "parts" / "1.xml.bz2", {"Tea": "Goes with [[Cake]].", "Jam": "Sweet."})
    write_dump(tmp_path / "parts" / "2.xml.gz", {"Tea": "With [[Jam]].", "Cake": "And [[Tea]]."})
    import_dumps(tmp_path, [tmp_path / "parts"])
    store = open_wikipedia(tmp_path).store
    links = [[store.title(target) for target in store.out_links(c)] for c in range(3)]
    assert (store.concept_count, links) == (3, [["Cake"], [], ["Tea"]])


def test_a_page_that_stalls_the_parser_keeps_its_plain_text(tmp_path):
    pages = {"Knot": "A knot.\n" + "<ref>x" * 200_000, "Rope": "Holds a [[knot]]."}
    wikipedia = open_wikipedia(import_pages(tmp_path, pages))
    assert wikipedia.manifest.counts.stalled_pages == 1
    assert list(map(wikipedia.store.lead, (0, 1))) == ["A knot.", "Holds a knot."]


def test_damaged_and_newer_indexes(tmp_path):
    old = open_wikipedia(import_pages(tmp_path, PAGES))
    (indexes.index_folder(tmp_path, old.manifest) / "senses").unlink()
    with pytest.raises(M3Error, match=r"damaged.*m3 wiki download"):
        open_wikipedia(tmp_path)
    assert open_wikipedia(import_pages(tmp_path, {"Tea": "Hot."})).store.title(0) == "Tea"
    assert old.search.search([["cake"]])[0], "what is open stays usable"

    indexes.manifest_path(tmp_path).write_text('{"format": 2}')
    for attempt in (lambda: open_wikipedia(tmp_path), lambda: import_pages(tmp_path, PAGES)):
        with pytest.raises(M3Error, match="newer M3"):
            attempt()
    assert len(indexes.index_folders(indexes.wikipedia_folder(tmp_path))) == 1


def test_genuine_dumps(shared, tmp_path):
    dumps = sorted((shared / "data" / "dumps").iterdir())
    pages = [sum(1 for piece in pieces(dump) for _ in piece.pages()) for dump in dumps]
    assert pages == [507, 3, 27, 2004, 206, 5, 747, 1, 7]
    import_dumps(tmp_path, dumps)
    store = open_wikipedia(tmp_path).store
    assert store.lead(store.find("Albania")).startswith("Albania, officially known as the Republic")
    assert store.title(store.find("AynRand")) == "Ayn Rand"
    assert store.find("Alien") is None
    for title in ("Григориански календар", "Kandova", "Antisemitismo", "Mercedes-Benz", "April"):
        assert store.lead(store.find(title))
    assert "Kandova" in map(store.category_name, store.categories(store.find("Kandova")))
