import pytest
from small_wikipedia import import_pages

from m3.text.words import words
from m3.wikipedia.opening import open_wikipedia

PAGES = {
    "Typhoon Haiyan": "'''Typhoon Haiyan''', or '''Yolanda''', struck the [[Philippines]].\n"
    "[[Category:Typhoons]][[Category:Tracked]][[Category:Articles with dead links]]",
    "Philippines": "{{Infobox|capital=[[Manila]]}}The [[country|land]] grows [[Apple|apple]]s.",
    "Category:Tracked": "{{Hidden category}}",
    "Good Morning": "A song.",
    "Apple": "The apple is a fruit.",
    "Apple Inc.": "A company in [[california#Economy|California]].",
    "IPhone": "A phone by [[Apple Inc.|Apple]]. [[Apple Inc.|Apple]] sells it in [[California]].",
    "Mac": "A computer by [[Apple Computer|Apple]].",
    "Pie": "A [[Dish (food)|dish]] of apple, as in [[Mercury]] and the [[List of pies]].",
    "Cider": "Plain prose about an apple.",
    "Red meat": "Beef.",
    "Red Meat": "A comic.",
    "Pokémon": "A game.",
    "Mercury": "'''Mercury''' is several things.\n* [[Mercury (planet)]]\n* [[Pie]]\n{{disambig}}",
    "Jaguar": "Jaguar may refer to:\n* [[Jaguar Cars]]",
    "List of pies": "* [[Pie]]",
    "Apple Computer": "#REDIRECT [[Apple Inc]]",
    "Apple Inc": "#REDIRECT [[Apple_Inc.#History]]",
    "Ping": "#REDIRECT [[Pong]]",
    "Pong": "#REDIRECT [[Ping]]",
    "Ouroboros": "#REDIRECT [[Ouroboros]]",
    "Lost city": "#REDIRECT [[Lost City]]",
    "Pies": "#REDIRECT [[List of pies]]",
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return open_wikipedia(import_pages(tmp_path_factory.mktemp("home"), PAGES)).store


def senses(store, phrase):
    return [store.title(concept) for concept, _ in store.anchor(phrase).senses]


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("Apple Computer", "Apple Inc."),
        ("typhoon_haiyan", "Typhoon Haiyan"),
        ("pokemon", "Pokémon"),
        ("red meat", "Red meat"),
        ("Red Meat", "Red Meat"),
        ("lost city", "Lost City"),
        ("manila", "Manila"),
    ],
)
def test_find(store, asked, title):
    assert store.title(store.find(asked)) == title


@pytest.mark.parametrize(
    "title", ["Ping", "Ouroboros", "Mercury", "Jaguar", "List of pies", "Pies", "Nothing", ""]
)
def test_loops_and_navigation_pages_are_no_concepts(store, title):
    assert store.find(title) is None


def test_an_article(store):
    concept = store.find("Typhoon Haiyan")
    assert store.article_count == 12
    assert store.has_article(concept)
    assert store.lead(concept) == "Typhoon Haiyan, or Yolanda, struck the Philippines."
    assert store.bold_terms(concept) == ["Typhoon Haiyan", "Yolanda"]
    assert store.url(concept) == "https://en.wikipedia.org/wiki/Typhoon_Haiyan"
    assert [store.category_name(found) for found in store.categories(concept)] == ["Typhoons"]


def test_a_link_target_without_a_page_is_a_concept(store):
    concept = store.find("California")
    assert not store.has_article(concept)
    assert (store.lead(concept), store.bold_terms(concept)) == ("", [])
    assert (store.categories(concept), len(store.out_links(concept))) == ([], 0)
    assert [store.title(source) for source in store.in_links(concept)] == ["Apple Inc.", "IPhone"]


def test_links_follow_redirects_and_mirror_each_other(store):
    assert list(map(store.title, store.in_links(store.find("Apple Inc.")))) == ["IPhone", "Mac"]
    assert list(map(store.title, store.out_links(store.find("Pie")))) == ["Dish (food)"]
    concepts = range(store.concept_count)
    outward = [(source, target) for source in concepts for target in store.out_links(source)]
    inward = [(source, target) for target in concepts for source in store.in_links(target)]
    assert outward == sorted(inward)


def test_senses_and_counts(store):
    apple = store.anchor("apple")
    assert set(senses(store, "apple")) == {"Apple", "Apple Inc."}
    assert sum(commonness for _, commonness in apple.senses) == pytest.approx(1)
    assert (apple.link_count, apple.occurrences, apple.lowercase_share) == (2, 4, 0.5)
    assert senses(store, "apples") == ["Apple"]
    assert senses(store, "apple computer") == ["Apple Inc."]
    assert senses(store, "yolanda") == ["Typhoon Haiyan"]
    assert senses(store, "mercury") == ["Mercury (planet)"]
    assert store.anchor("list of pies") is None


def test_a_rare_name_is_a_strong_anchor_and_an_everyday_phrase_a_weak_one(store):
    assert store.anchor("typhoon haiyan").link_probability > 0.7
    assert store.anchor("good morning").link_probability < 0.05


def test_link_probability_counts_only_prose_that_has_links(tmp_path):
    pages = {f"Linked {n}": "The [[quokka]] smiles." for n in range(30)}
    pages |= {f"Unlinked {n}": "The quokka of [[Australia]]." for n in range(70)}
    pages |= {f"Plain {n}": "The quokka.\n== See also ==\n* [[Quokka]]" for n in range(200)}
    anchor = open_wikipedia(import_pages(tmp_path, pages)).store.anchor("quokka")
    assert anchor.link_probability == pytest.approx(0.3, abs=0.01)


def test_spot_finds_every_anchor(store):
    found = store.spot(words("Typhoon Haiyan hit Apple Computer"))
    assert [(start, end) for start, end, _ in found] == [(0, 2), (3, 4), (3, 5)]
    assert found[0][2] == store.anchor("typhoon haiyan")
    assert len(store.spot(["apple", "computer"], longest=1)) == 1
    assert store.spot([]) == []
