"""Takes one signal away from the default method, or gives it one more, for held_out.py."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple
from unittest.mock import patch

from scripts.training.reading import Library

from m3.auto.grouping import learned
from m3.auto.naming import candidates, digest
from m3.auto.reading import signals
from m3.auto.reading.signals import Profile, Signals
from m3.base.resources import Resources
from m3.papers.syntax.fragments import fragments
from m3.papers.wordnet import WordNet
from m3.text.cleaning import Text

Extra = Callable[[Resources, Sequence[Text], Sequence[Profile]], list[dict[Any, float]]]


class Change(NamedTuple):
    edit: Callable[[Profile], Profile] = lambda profile: profile
    extra: Extra | None = None
    """Further features for each post's bag of concepts."""
    stub: tuple[object, str, object] | None = None
    regroups: bool = True


def _fragments(resources: Resources, texts: Sequence[Text], _: object) -> list[dict[Any, float]]:
    found = resources.analyse(fragments, texts)
    return [{f.keywords: 0.4 for f in own if f.is_chunk and f.keywords} for own in found]


def _synsets(resources: Resources, texts: Sequence[Text], _: object) -> list[dict[Any, float]]:
    wordnet = resources.get(WordNet)
    nouns = (
        [f.keywords[0] for f in own if f.tag.startswith("NN") and f.keywords]
        for own in resources.analyse(fragments, texts)
    )
    return [{name: 0.2 for noun in own for name in wordnet.concepts(noun, 2)} for own in nouns]


def _kin(resources: Resources, _: object, profiles: Sequence[Profile]) -> list[dict[Any, float]]:
    """Categories, and the in-links by which relatedness is measured."""
    assert resources.wikipedia
    store, bags = resources.wikipedia.store, []
    for profile in profiles:
        bag: dict[Any, float] = {}
        for concept, confidence in profile.concepts.items():
            links = store.in_links(concept)[:40].tolist()
            bag |= {("link", link): confidence / (len(links) + 3) ** 0.5 for link in links}
            bag |= {("category", number): confidence / 3 for number in store.categories(concept)}
        bags.append(bag)
    return bags


def _articles(
    resources: Resources, _: object, profiles: Sequence[Profile]
) -> list[dict[Any, float]]:
    assert resources.wikipedia
    queries = [list(profile.terms.written.values())[:16] for profile in profiles]
    found = resources.wikipedia.search.search(queries, 8, require_all=False)
    return [{("hit", hit.concept): hit.score / 50 for hit in hits} for hits in found]


def _no_subjects(profile: Profile) -> Profile:
    traits = profile.traits.copy()
    traits[-3:] = 0
    return profile._replace(subjects={}, field=0 * profile.field, traits=traits)


def _all(*extras: Extra) -> Extra:
    def together(*given: Any) -> list[dict[Any, float]]:  # noqa: ANN401
        return [
            {k: v for bag in bags for k, v in bag.items()}
            for bags in zip(*(e(*given) for e in extras), strict=True)
        ]

    return together


CHANGES = {
    "Without words": Change(lambda p: p._replace(terms=p.terms._replace(weights={}, names={}))),
    "Grouping without subjects": Change(_no_subjects),
    "Without linked concepts": Change(lambda p: p._replace(concepts={})),
    "Without splitting by place": Change(
        stub=(learned, "by_place", lambda _, rows: [rows]), regroups=False
    ),
    "Naming without subjects": Change(stub=(digest, "votes", lambda _: {}), regroups=False),
    "Naming without events": Change(stub=(candidates, "events", lambda _: []), regroups=False),
    "With categories, in-links and retrieved articles": Change(extra=_all(_kin, _articles)),
    "With tree fragments and WordNet": Change(extra=_all(_fragments, _synsets)),
}


@contextmanager
def changed(library: Library, change: Change) -> Iterator[Library]:
    """While it lasts, grouping sees the changed profiles, in training and in the organizer."""
    originals = list(library.profiles.values())
    extras = (
        change.extra(library.resources, list(library.texts.values()), originals)
        if change.extra
        else None
    )
    by_vector = {p.vector.tobytes(): extras[at] for at, p in enumerate(originals)} if extras else {}
    plain = Signals.of

    def edit(profile: Profile) -> Profile:
        extra = by_vector.get(profile.vector.tobytes(), {})
        return change.edit(profile._replace(concepts=profile.concepts | extra))

    with ExitStack() as stack:
        stack.enter_context(
            patch.object(
                signals.Signals, "of", lambda found, lenses: plain([edit(p) for p in found], lenses)
            )
        )
        if change.stub:
            stack.enter_context(patch.object(*change.stub))
        yield replace(
            library, profiles={text: change.edit(p) for text, p in library.profiles.items()}
        )
