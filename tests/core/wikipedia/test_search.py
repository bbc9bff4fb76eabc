"""One contract for every back end."""

import random
from contextlib import closing, contextmanager, nullcontext
from urllib.parse import quote

import pytest
import requests
from small_wikipedia import generated_pages, import_pages
from solr_servers import PASSWORD, solr_cloud, stock_solr

from m3.text.words import words
from m3.wikipedia.opening import open_wikipedia
from m3.wikipedia.search import SearchUnavailable
from m3.wikipedia.search.choice import EMBEDDED, SearchChoice

FILLER = generated_pages(300)
PAGES = {
    "Colin Firth": "Colin Firth is an English actor.",
    "The King's Speech": "A film in which Colin Firth plays a king. Colin Firth won an Oscar.",
    "Firth of Forth": "The Firth of Forth is an estuary.\n== Crossings ==\n* A cantilever bridge",
    "Firth (disambiguation)": "Firth may refer to:\n* [[Colin Firth]]",
    "List of films with Colin Firth": "* [[The King's Speech]]",
    "Pokémon": "Pokémon is a franchise from 日本 and not from Москва.",
    **{f"Twin {number}": "A hamlet." for number in range(60)},
    **FILLER,
}


@contextmanager
def stock_solr_with_password(folder):
    with stock_solr(folder) as url:
        yield url.replace("//", f"//m3:{quote(PASSWORD, safe='')}@")


SERVERS = {"stock": stock_solr_with_password, "cloud": solr_cloud}


@pytest.fixture(scope="module", params=["embedded", "private", "stock", "cloud"])
def choice(request, tmp_path_factory):
    start = SERVERS.get(request.param, lambda _: nullcontext())
    with start(tmp_path_factory.mktemp("solr")) as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("M3_SOLR_SHARDS", "2")
        yield SearchChoice(url=url) if url else SearchChoice(solr=request.param == "private")


@pytest.fixture(scope="module")
def home(choice, tmp_path_factory):
    return import_pages(tmp_path_factory.mktemp("home"), PAGES)


@pytest.fixture(scope="module")
def wikipedia(home, choice):
    with closing(open_wikipedia(home, choice)) as opened:
        yield opened


def titles(wikipedia, *query, **options):
    [hits] = wikipedia.search.search([query], **options)
    return [wikipedia.store.title(hit.concept) for hit in hits]


def test_every_word_is_required_and_the_title_ranks_first(wikipedia):
    assert titles(wikipedia, "colin", "firth") == ["Colin Firth", "The King's Speech"]
    assert titles(wikipedia, "colin", "estuary") == []


def test_any_word_may_be_enough(wikipedia):
    found = titles(wikipedia, "oscar", "estuary", "unheard", require_all=False)
    assert sorted(found) == ["Firth of Forth", "The King's Speech"]


@pytest.mark.parametrize("word", ["POKEMON", "Pokémon", "日本", "москва"])
def test_case_accents_and_scripts(wikipedia, word):
    assert titles(wikipedia, word) == ["Pokémon"]


def test_the_whole_text_is_searched(wikipedia):
    assert titles(wikipedia, "cantilever") == ["Firth of Forth"]


def test_ties_go_to_the_earlier_article(wikipedia):
    assert titles(wikipedia, "hamlet", limit=3) == ["Twin 0", "Twin 1", "Twin 2"]


def test_each_query_gets_its_own_answer(wikipedia):
    answers = wikipedia.search.search([["oscar"], [], ["!!"], ["colin"], ["oscar"]])
    assert [len(hits) for hits in answers] == [1, 0, 0, 2, 1]
    assert wikipedia.search.search([]) == []
    assert wikipedia.search.search([["colin"]], limit=0) == [[]]


@pytest.mark.parametrize(
    "text", ["*:*", "fir*", "oscar OR estuary", "{!func}1", "${q}", 'id:"', "a&rows=9", "\ud83d"]
)
def test_text_is_never_syntax(wikipedia, text):
    assert titles(wikipedia, text) == []


def test_operators_are_words(wikipedia):
    assert titles(wikipedia, "AND", "NOT", "-franchise") == ["Pokémon"]


def test_a_huge_query_is_answered(wikipedia):
    query = ["oscar", "x" * 5000, *(f"w{number}" for number in range(3000))]
    assert titles(wikipedia, *query, require_all=False) == ["The King's Speech"]


@pytest.mark.parametrize("require_all", [True, False])
def test_ranks_as_the_embedded_index_does(wikipedia, home, require_all):
    rng = random.Random(0)
    queries = [rng.choices(words(text)[:-3], k=2) for text in FILLER.values()][
        : 250 if require_all else 30
    ]
    expected = open_wikipedia(home, EMBEDDED).search.search(queries, 10, require_all)
    found = wikipedia.search.search(queries, 10, require_all)
    for hits, expected_hits in zip(found, expected, strict=True):
        assert hits
        scores = [hit.score for hit in expected_hits]
        assert [hit.score for hit in hits] == pytest.approx(scores, rel=1e-4)
        assert [hit.concept for hit in hits] == [hit.concept for hit in expected_hits]


def test_a_new_index_replaces_the_old_one_and_spares_other_homes(wikipedia, home, choice, tmp_path):
    # Only a Solr that is named serves several homes.
    other = tmp_path if choice.url else home
    assert len(titles(wikipedia, "hamlet")) == 20
    with closing(open_wikipedia(import_pages(other, {"Old": "A hamlet."}), choice)) as old:
        assert titles(old, "hamlet") == ["Old"]
        import_pages(other, {"New": "A hamlet."}, search=choice)
        with closing(open_wikipedia(other, choice)) as new:
            assert titles(new, "hamlet") == ["New"]
        if choice != EMBEDDED:
            with pytest.raises(SearchUnavailable, match="no longer holds"):
                titles(old, "hamlet")
    if url := choice.url:
        assert len(titles(wikipedia, "hamlet")) == 20
        check_server(url, other)


def check_server(url, home):
    if "@" in url:
        with pytest.raises(SearchUnavailable, match="refused the credentials") as refusal:
            import_pages(home, {"Newer": "Text."}, search=SearchChoice(url=url.replace("@", "x@")))
        assert "pass%2F" not in str(refusal.value)
    else:
        cluster = requests.get(f"{url}/admin/collections?action=CLUSTERSTATUS").json()["cluster"]
        assert len(cluster["collections"]["m3"]["shards"]) == 2
