"""From spaCy's dependencies to phrase structure: each word heads a phrase of its dependents."""

from nltk import Tree
from spacy.tokens import Doc, Token

_PHRASE_OF = {
    "NOUN": "NP",
    "PROPN": "NP",
    "PRON": "NP",
    "NUM": "NP",
    "VERB": "VP",
    "AUX": "VP",
    "ADP": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
}
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
_AUXILIARIES = {"aux", "auxpass"}


def project(document: Doc) -> Tree:
    # Dependents before their heads, without recursion: a long list nests hundreds deep.
    roots = [token for token in document if token.head == token]
    downwards = list(roots)
    for token in downwards:
        downwards.extend(token.children)
    trees: dict[int, Tree] = {}
    for token in reversed(downwards):
        trees[token.i] = _phrase(token, trees)
    return Tree("ROOT", [trees[root.i] for root in roots])


def _phrase(head: Token, trees: dict[int, Tree]) -> Tree:
    word = Tree(head.tag_, [head.text])
    before = [trees[token.i] for token in head.lefts]
    after = [trees[token.i] for token in head.rights]
    label = _PHRASE_OF.get(head.pos_)
    modifies_noun = head.i < head.head.i and _PHRASE_OF.get(head.head.pos_) == "NP"
    if not before and not after and (not label or modifies_noun or head.dep_ in _AUXILIARIES):
        return word
    if label == "VP":
        return _clause(list(head.lefts), before, [word, *after])
    if label == "NP" and modifies_noun:
        return Tree("NML", [*before, word, *after])
    if label == "NP" and after:
        return Tree("NP", [Tree("NP", [*before, word]), *after])
    return Tree(label or "X", [*before, word, *after])


def _clause(lefts: list[Token], before: list[Tree], predicate: list[Tree]) -> Tree:
    subjects = [place for place, token in enumerate(lefts) if token.dep_ in _SUBJECTS]
    if not subjects:
        return Tree("VP", [*before, *predicate])
    split = subjects[-1] + 1
    parts = [*before[:split], Tree("VP", [*before[split:], *predicate])]
    inverted = [place for place, token in enumerate(lefts[:split]) if token.dep_ in _AUXILIARIES]
    if not inverted:
        return Tree("S", parts)
    # As in the Penn Treebank, what a question asks about stands above the rest of it.
    asked, question = parts[: inverted[0]], Tree("SQ", parts[inverted[0] :])
    return Tree("SBARQ", [*asked, question]) if asked else question
