from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from m3.wikipedia.importing.articles import read_article
from m3.wikipedia.importing.dump import Site, pieces
from m3.wikipedia.importing.leads import LONGEST_LEAD
from m3.wikipedia.importing.wikitext import render

SITE = Site("samplewiki", "en", "", {"file": 6, "category": 14, "categoria": 14})
LONG = "a long run of words that holds no markup of any kind"


def read(wikitext):
    return read_article("Title", render(wikitext, SITE))


@pytest.mark.parametrize(
    ("wikitext", "lead"),
    [
        ("{{Infobox|a={{b|c}}}}\n'''Oslo''' is a [[city]].", "Oslo is a city."),
        ("Oslo ({{IPAc-en|ɒ|z}}, also {{respell|OZ|loh}}) is old.", "Oslo is old."),
        ("Ann (/ˈæn/ AN; Greek: Άννα; born 1950) sings.", "Ann (born 1950) sings."),
        ("Ann ({{unknown}}; ) sings {{fact}}.", "Ann sings."),
        ("A gnat /ˈnæt/ flies.[1]", "A gnat flies."),
        ("A<ref name=a>{{cite|x}}</ref> fact<ref name=a />.<!-- no -->", "A fact."),
        ("[[File:A.ogx|thumb|A [[caption]]]][[Bild:B.jpg|left]]Text.[[de:Text]]", "Text."),
        ("It is {{convert|3|km|mi}} of {{lang|fr|rue}}.", "It is 3 km of rue."),
        ("Born {{birth date|1950|3|07|df=y}}.", "Born 7 March 1950."),
        (":''For others, see [[Other]].''\n{|\n|cell\n|}\nText.\n== More ==\nLater.", "Text."),
        ("Tom&nbsp;&amp; [http://example.org Jerry]&#33;", "Tom & Jerry!"),
        (f"So {LONG} {{{{efn|y {LONG} z}}}} <b>and</b> 1 < 2.", f"So {LONG} and 1 < 2."),
        (
            "It is old. It is {{height|9}} tall.{{x}} It is red. {{ship|A}} sank.",
            "It is old. It is red.",
        ),
        (
            "{{Notice}} Oslo (area {{km2|4}}; a port) is old,{{x|a}} and red.",
            "Oslo (a port) is old, and red.",
        ),
        ("東京は首都。{{和暦|1868}}に改称。", "東京は首都。"),
        ("== History ==\nNo opening.", "No opening."),
    ],
)
def test_lead(wikitext, lead):
    assert read(wikitext)[0].lead == lead


def test_a_french_lead_keeps_its_measures_and_dates_and_has_no_holes():
    (piece,) = pieces(Path(__file__).with_name("lead-templates.xml"))
    assert [read(page[3])[0].lead for page in piece.pages()] == [
        "Le mont Orvane est un sommet qui culmine à 2140 m d'altitude. "
        "Il a été gravi le 4 juillet 1871 par Lise Tessik.",
        "Lise Tessik, née le 9 mars 1840 à Brumes, est une alpiniste du XIXe siècle. "
        "Elle a gravi le mont Orvane.",
    ]


def test_a_long_lead_ends_with_a_sentence():
    lead = read("This sentence is about as long as most are. " * 100)[0].lead
    assert LONGEST_LEAD - 50 < len(lead) <= LONGEST_LEAD
    assert lead.endswith("are.")


def test_links_and_categories():
    article, links = read(
        "{{Box|x=[[Inside]]}}[[Dog]]s and [[Star Trek: Voyager|a {{nowrap|show}}]], "
        "[[wikt:word|word]], [[:Category:Shown]].\n* [[Listed]]\n[[categoria:big_dogs|Sort]]"
    )
    assert links == [
        ("Dog", "Dogs", True),
        ("Star Trek: Voyager", "a show", True),
        ("Listed", "Listed", False),
        ("Inside", "Inside", False),
    ]
    assert article.categories == ["Big dogs"]


MARKUP = "[[ ]] {{ }} {{{ {| |} | = == \n * ''' < <b> </b> <ref> <!-- --> &#x &amp; ( ) é ½ [//a"


@given(st.lists(st.sampled_from([*MARKUP.split(" "), "word", f" {LONG} "]), max_size=30))
def test_any_markup_gives_a_printable_lead(parts):
    assert read("".join(parts))[0].lead.isprintable()
