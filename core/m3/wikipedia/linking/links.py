"""The concepts of one text, as a caller wants to read them."""

from dataclasses import dataclass

from m3.base.errors import InputError, M3Error, look_up
from m3.base.resources import Resources
from m3.text.cleaning import ANALYSED_CHARACTERS, clean
from m3.wikipedia.linking.scoring import CONFIDENT, linked
from m3.wikipedia.linking.voting import linked_by_voting

LINKERS = {"auto": (linked, CONFIDENT), "paper": (linked_by_voting, 0.0)}


@dataclass(frozen=True, slots=True)
class Link:
    mention: str
    concept: str
    """The article's title."""
    url: str
    confidence: float


def links(resources: Resources, text: str, linker: str, min_confidence: float | None) -> list[Link]:
    stage, usual = look_up("linker", linker, LINKERS)
    if len(text) > ANALYSED_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the linker reads a post of at most "
            f"{ANALYSED_CHARACTERS:,}. Link it a paragraph at a time."
        )
    if not resources.wikipedia:
        raise M3Error("Linking needs Wikipedia. To get it, run: m3 wiki download")
    store = resources.wikipedia.store
    return [
        Link(phrase, store.title(concept), store.url(concept), round(confidence, 3))
        for phrase, concept, confidence in resources.analyse(stage, [clean(text)])[0]
        if confidence >= (usual if min_confidence is None else min_confidence)
    ]
