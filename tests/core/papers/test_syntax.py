import pytest
from nltk import Tree

from m3.papers.representations.trees import fragment_weights
from m3.papers.syntax.fragments import fragments, fragments_of
from m3.papers.syntax.parser import parse

FIGURE_2 = Tree.fromstring(
    "(ROOT (NP (NP (DT any) (NNS tips)) (PP (IN for) (VP (VBG keeping) (NP (NN fit)))) (. ?)))"
)


def test_keeping_fit_gives_the_papers_five_fragments():
    found = [(f.tag, " ".join(f.leaves)) for f in fragments_of(FIGURE_2[0, 1, 1])]
    assert sorted(found) == [
        ("", "fit"),
        ("", "keeping"),
        ("NN", "fit"),
        ("VBG", "keeping"),
        ("VP", "keeping fit"),
    ]


def test_the_parser_gives_keeping_fit_the_papers_size_and_depth(corpus_of):
    [parsed] = corpus_of("any tips for keeping fit?").analyse(fragments)
    for found in (parsed, fragments_of(FIGURE_2)):
        [phrase] = [fragment for fragment in found if fragment.tag == "VP"]
        assert (phrase.leaves, phrase.size, phrase.depth) == (("keeping", "fit"), 3, 3)
        assert phrase.weight == 1 / 16


def test_weights_fall_with_size_and_depth():
    assert fragment_weights(fragments_of(FIGURE_2)) == pytest.approx(
        {
            "NP tip keep fit": 1 / (7 * 2),
            "NP tip": 1 / (3 * 3),
            "VP keep fit": 1 / (4 * 4),
            "NNS tip": 1 / (2 * 4),
            "VBG keep": 1 / (2 * 5),
            "NN fit": 1 / (2 * 6),
            " tip": 1 / 5,
            " keep": 1 / 6,
            " fit": 1 / 7,
        }
    )


def test_the_two_colin_firth_questions_differ_in_focus(corpus_of):
    corpus = corpus_of(
        "For which movie did Colin Firth get Oscar nominations?",
        "Which Oscar nominations did Colin Firth get for the movie?",
    )
    first, second = map(fragment_weights, corpus.analyse(fragments))
    for movie, nominations in (("NP movi", "NP oscar nomin"), (" movi", " nomin")):
        assert first[movie] > first[nominations]
        assert second[movie] < second[nominations]


def test_a_tree_keeps_the_words_of_every_sentence(resources):
    [tree] = parse(resources, ["I voted for Colin Firth. Who do you pick?"])
    assert " ".join(tree.leaves()) == "I voted for Colin Firth . Who do you pick ?"
    assert [sentence.label() for sentence in tree] == ["S", "SBARQ"]


def test_a_long_list_does_not_overflow_the_stack(corpus_of):
    [found] = corpus_of("ox, " * 250).analyse(fragments)
    assert {fragment.keywords[0] for fragment in found} == {"ox"}
