"""The zip holds a dump, and the index that M3 0.1.0's `m3 wiki import` made of it."""

import shutil
from pathlib import Path

import pytest
from paper_samples import TEXTS

from m3 import Organizer
from m3.text.words import words
from m3.wikipedia.checks import check_index
from m3.wikipedia.importing.importer import import_dumps
from m3.wikipedia.opening import open_wikipedia
from m3.wikipedia.search.choice import EMBEDDED, USUAL


@pytest.fixture
def home(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("first-release-home.zip"), tmp_path / "home")
    return tmp_path / "home"


def everything(home):
    wikipedia = open_wikipedia(home, verify=True)
    store = wikipedia.store
    return {
        (title := store.title(concept)): (
            store.find(title.lower()),
            store.url(concept),
            store.lead(concept),
            store.bold_terms(concept),
            [store.category_name(category) for category in store.categories(concept)],
            store.in_links(concept).tolist(),
            store.out_links(concept).tolist(),
            [(start, end, anchor.senses) for start, end, anchor in store.spot(words(title))],
            [hit.concept for hit in wikipedia.search.search([words(title)])[0]],
        )
        for concept in range(store.concept_count)
    }


def test_its_index_holds_all_that_a_new_import_does(home, tmp_path):
    import_dumps(tmp_path / "new", [home / "dump.xml"])
    assert everything(home).keys() >= {"Mount Etna", "Pokémon", "日本"}
    assert everything(home) == everything(tmp_path / "new")
    assert check_index(home, verify=True).startswith("samplewiki, 28 articles")


def test_its_index_gives_topics_their_articles(home):
    overview = Organizer.load(home).organize(TEXTS, method="m3")
    assert overview.notices == []
    assert {topic.wikipedia.title for topic in overview.topics} == {"Bread", "Chess", "Volcano"}


def test_its_choice_of_solr_holds_until_another_is_remembered(home):
    (home / "wikipedia" / "search.json").write_text('{"solr": true, "format": 1}')
    assert USUAL.solr_search(home, home)
    EMBEDDED.remember(home)
    assert USUAL.solr_search(home, home) is None
