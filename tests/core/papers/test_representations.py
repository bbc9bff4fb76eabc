from dataclasses import replace

import pytest
from paper_samples import TEXTS

from m3 import InputError, Organizer
from m3.base.resources import Resources
from m3.methods import find_method
from m3.papers.representations.hidden_concepts import enriched, least_occurrences
from m3.papers.representations.lingo import Snippet, key_phrases
from m3.papers.representations.mapping import semantic_concepts
from m3.papers.representations.settings import Settings
from m3.papers.representations.trees import TREES_AND_CONCEPTS
from m3.papers.wordnet import WordNet
from m3.wikipedia.search import SearchUnavailable


def similarity(method, corpus):
    """Of the first two texts."""
    matrix = find_method(method).represent(corpus).matrix
    return matrix[0].multiply(matrix[1]).sum()


def selected_fragments(corpus):
    kinds = TREES_AND_CONCEPTS.bags(corpus, Settings())
    return TREES_AND_CONCEPTS.select(kinds, corpus, Settings())[0]


def test_car_maps_to_automobile(corpus_of):
    corpus = corpus_of("Their car broke", "An automobile rusted")
    assert {"Auto", "Automobile"} <= semantic_concepts(corpus, 20)[0].keys()
    assert similarity("bow", corpus) == similarity("bot", corpus) == 0
    assert similarity("wordnet", corpus) > 0
    assert similarity("m3", corpus) > 0


def test_wordnet_knows_irregular_forms_and_broader_senses(resources):
    assert resources.get(WordNet).concepts("mice", 1) == ["mouse", "rodent"]


@pytest.mark.parametrize("method", ["wiki", "wiki-wordnet", "semknow", "m3"])
def test_wikipedia_joins_colin_firth_to_his_film(corpus_of, method):
    corpus = corpus_of("Colin Firth", "The King's Speech")
    assert similarity("bow", corpus) == 0
    assert similarity(method, corpus) > 0.1


def test_a_phrase_retrieves_at_most_w_articles_that_have_all_its_words(corpus_of):
    volcanoes = {"Volcano", "Mount Etna", "Stromboli"}
    [found] = semantic_concepts(corpus_of("hot lava"), 20)
    assert volcanoes <= found.keys()
    assert "Baker" not in found  # It has "hot" alone.
    [fewer] = semantic_concepts(corpus_of("hot lava"), 1)
    assert 0 < len(volcanoes & fewer.keys()) < len(volcanoes)


def test_lingo_gives_a_complete_phrase_for_each_theme():
    texts = [
        "Singular value decomposition of a matrix",
        "Fast singular value decomposition",
        "Notes on singular value decomposition",
        "Modern information retrieval",
        "Information retrieval, for librarians",
        "An introduction to information retrieval",
    ]
    assert key_phrases([Snippet.read(text) for text in texts]) == {
        "Singular value decomposition": 3,
        "information retrieval": 3,
    }


@pytest.mark.parametrize(("theta", "concepts_per_fragment"), [(0, 0), (0.2, 0.25), (0.5, 1)])
def test_theta_is_the_share_of_concepts(corpus_of, theta, concepts_per_fragment):
    corpus = corpus_of(*TEXTS)
    fragment_count = len(set().union(*selected_fragments(corpus)))
    width = find_method(f"m3,theta={theta}").represent(corpus).matrix.shape[1]
    assert fragment_count > 0
    assert width == fragment_count + round(fragment_count * concepts_per_fragment)


def test_a_post_keeps_as_many_fragments_as_it_has_keywords(corpus_of):
    first, _ = selected_fragments(corpus_of("any tips for keeping fit?", "any tips?"))
    assert set(first) == {"NP tip", "NNS tip", " tip"}


def test_the_defaults_are_the_papers():
    assert Settings() == Settings(w=20, theta=0.5)
    assert [least_occurrences(n) for n in (0, 200, 10_000, 10**6, 10**8)] == [2, 2, 3, 5, 5]


def test_ms_and_microsoft_become_one_concept(corpus_of, store):
    corpus = corpus_of("MS updated Windows and Xbox", "Microsoft")
    short, full = enriched(corpus, categories=False)
    for bag in (short, full):
        assert bag["microsoft"] == bag[f"concept:{store.find('Microsoft')}"] == 1
        assert "ms" not in bag


def test_a_category_joins_gmail_and_youtube(corpus_of, store):
    corpus = corpus_of("Gmail", "YouTube", "Chess", "Bread")
    assert similarity("concepts", corpus) == 0
    assert similarity("concepts-categories", corpus) > 0
    gmail = enriched(corpus, categories=True)[0]
    categories = [int(term.split(":")[1]) for term in gmail if term.startswith("category:")]
    assert [store.category_name(category) for category in categories] == ["Google services"]


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("m3,theta=1", "less than 1"),
        ("m3,theta=nan", "less than 1"),
        ("m3,w=0", "from 1 to 100"),
        ("m3,w=many", "whole number"),
        ("m3,clusterer=ward", "kmeans, em, bisecting"),
        ("m3,colour=red", "no option 'colour'"),
        ("auto,w=5", "no paper method 'auto'"),
    ],
)
def test_a_bad_option_is_named(organizer, method, cause):
    with pytest.raises(InputError, match=cause):
        organizer.organize(TEXTS, method=method)


def test_m3_names_a_topic_by_a_title_that_no_post_has(organizer):
    topics = organizer.organize(TEXTS, method="m3", topic_count=3).topics
    [volcano] = [topic for topic in topics if topic.post_ids == ["1", "2", "3", "4"]]
    assert volcano.label == volcano.wikipedia.title == "Volcano"


def test_while_search_is_down_topics_are_named_by_phrases(resources):
    class Interrupted:
        is_down = True

        def search(self, *queries, **options):
            if self.is_down:
                raise SearchUnavailable("Solr does not answer.")
            return resources.wikipedia.search.search(*queries, **options)

    search = Interrupted()
    organizer = Organizer(Resources(resources.home, replace(resources.wikipedia, search=search)))
    overview = organizer.organize(TEXTS, method="m3", topic_count=3)
    assert [notice.code for notice in overview.notices] == ["search_unavailable"]
    assert "Hot lava" in [topic.label for topic in overview.topics]

    search.is_down = False
    overview = organizer.organize(TEXTS, method="m3", topic_count=3)
    assert overview.notices == []
    assert "Volcano" in [topic.label for topic in overview.topics]
