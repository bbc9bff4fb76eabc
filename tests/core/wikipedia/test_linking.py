import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from m3 import InputError, M3Error
from m3.text.cleaning import clean
from m3.wikipedia.linking import linked, linked_by_voting, relatedness
from m3.wikipedia.linking.mention import Prose
from m3.wikipedia.linking.voting import anchors_in

LINKERS = ["auto", "paper"]


@pytest.fixture(scope="session")
def organizer(paper_organizer):
    return paper_organizer


def concepts(organizer, text, **options):
    return {link.mention: link.concept for link in organizer.link(text, **options)}


def test_relatedness_is_milne_and_wittens(store):
    microsoft, windows, chess = map(store.find, ["Microsoft", "Windows", "Chess"])
    # Xbox, Bill Gates, Excel and Skype link to both, and each of the two links to the other.
    expected = 1 - (math.log(5) - math.log(4)) / (math.log(store.article_count) - math.log(5))
    assert relatedness(store, microsoft, windows) == pytest.approx(expected)
    assert relatedness(store, windows, microsoft) == pytest.approx(expected)
    assert relatedness(store, microsoft, chess) == 0
    assert relatedness(store, chess, chess) == 1


def test_an_anchor_inside_a_likelier_one_is_dropped(store):
    prose = Prose("Bill Gates saw Mount Etna with Colin Firth")
    found = [prose.phrase(spot) for spot in anchors_in(prose, store)]
    assert found == ["Bill Gates", "Mount Etna", "Colin Firth"]


def test_the_other_anchors_vote_on_what_ms_means(organizer):
    assert concepts(organizer, "MS updated Windows and Xbox", linker="paper")["MS"] == "Microsoft"
    found = concepts(organizer, "MS: multiple sclerosis destroys myelin", linker="paper")
    assert found["MS"] == "Multiple sclerosis"


def test_the_papers_linker_drops_what_no_other_anchor_supports(organizer):
    found = concepts(organizer, "Stromboli on the Xbox and Windows", linker="paper")
    assert found == {"Xbox": "Xbox", "Windows": "Windows"}


@pytest.mark.parametrize("linker", LINKERS)
def test_a_link_has_its_mention_concept_address_and_confidence(organizer, linker):
    [link] = organizer.link("We adore #ColinFirth", linker=linker)
    assert (link.mention, link.concept) == ("Colin Firth", "Colin Firth")
    assert link.url == "https://en.wikipedia.org/wiki/Colin_Firth"
    assert 0.2 <= link.confidence <= 1


def test_an_everyday_phrase_is_not_the_song_of_that_name(organizer, store):
    assert store.anchor("good morning")
    found = concepts(organizer, "Good morning everyone, we adore Colin Firth", min_confidence=0)
    assert found == {"Colin Firth": "Colin Firth"}


@given(st.lists(st.sampled_from(["Colin", "Firth", "MS", "İ", "ß", "#Xbox", "@Google", "-", "字"])))
def test_mentions_quote_the_text_in_order(organizer, parts):
    text = clean(" ".join([*parts, "and we adore Bill Gates"]))
    [mentions] = linked(organizer.resources, [text])
    assert mentions
    rest = text.prose
    for mention in mentions:
        assert mention.phrase in rest
        assert 0 < mention.confidence <= 1
        rest = rest.partition(mention.phrase)[2]


def test_without_wikipedia_nothing_is_linked(bare_organizer):
    resources, texts = bare_organizer.resources, [clean("Colin Firth")]
    assert linked(resources, texts) == linked_by_voting(resources, texts) == [[]]
    with pytest.raises(M3Error, match="m3 wiki download"):
        bare_organizer.link("Colin Firth")


def test_a_text_that_would_be_cut_is_refused(organizer):
    with pytest.raises(InputError, match="at most 1,000"):
        organizer.link("word " * 300)


def test_linking_loads_none_of_the_heavy_libraries(resources):
    program = (
        "import sys, m3; assert m3.Organizer.load(sys.argv[1]).link('We adore Colin Firth'); "
        "assert not {'spacy', 'nltk', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, resources.home], check=True)
