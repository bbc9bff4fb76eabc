"""Ranks a group's proposed names by the chance that a reader would choose each."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from m3.auto.naming.proposals import MOST_WORDS, Groups, Origin, Proposal, proposals
from m3.auto.reading.catalogue import Entry, load_catalogue
from m3.auto.reading.feed import Feed
from m3.auto.reading.phrases import hash_of, stems_of
from m3.auto.reading.sentences import DIMENSIONS, LEVELS, SUBJECT, Vectors, encode_names, unit
from m3.auto.reading.tokens import Vocabulary, load_vocabulary
from m3.auto.weights.judge import Inputs, judge
from m3.base.corpus import Corpus
from m3.base.method import Group, Label, Rows
from m3.text.lexicon import usage
from m3.text.word_lists import GREETINGS
from m3.text.words import fold, has_unspaced

SHORTLIST = 5
"""How many of a group's names the encoder reads, besides the catalogue's, which it has read."""
MOST_READ = 4000
"""In one request, unless that is less than one name a group."""
_UNLISTED = Entry("", None, 0, 0)


class Slate(NamedTuple):
    """Every group's proposals, in one list."""

    proposals: list[Proposal]
    group_of: Rows


def rank_labels(corpus: Corpus, feed: Feed, groups: Sequence[Group]) -> list[list[Label]]:
    named = Groups(feed, groups)
    slate = slate_of(named)
    worded = wording_features(named, slate)
    slate, worded = shortlist(slate, worded, judge(corpus.resources, "shortlist")(worded)[:, 0])
    meanings = meanings_of(feed, slate)
    features = worded | meaning_features(named, slate, meanings)
    chances = judge(corpus.resources, "names")(features)[:, 0] * ~_are_namesakes(features)
    senses = unit(meanings.sum(axis=0))
    rankings: list[list[Label]] = [[] for _ in groups]
    for at in np.argsort(-chances, kind="stable").tolist():
        proposal, number = slate.proposals[at], slate.group_of[at]
        found = named.articles[number]
        rankings[number].append(
            Label(proposal.text, proposal.concept, float(chances[at]), senses[at], found)
        )
    return rankings


def _are_namesakes(features: Inputs) -> NDArray[np.bool_]:
    """Titles that have a word of the posts, and go on with another: "Iran Air" for a war."""
    is_title, most, later = (
        np.asarray(features[name])
        for name in ("from_wikipedia", "most_word_cover", "later_word_cover")
    )
    return np.asarray(is_title & (most > 0.3) & (later < most / 4))


def slate_of(named: Groups) -> Slate:
    found = list(proposals(named))
    for own, group in zip(found, named.groups, strict=True):
        if group.earlier_label is not None:
            _add_earlier(own, group.earlier_label, named.feed)
    group_of = np.repeat(np.arange(len(found)), [len(own) for own in found])
    return Slate([proposal for own in found for proposal in own], group_of)


def _add_earlier(own: list[Proposal], label: str, feed: Feed) -> None:
    """Unless the caller made the label up: then it is not ours to judge."""
    for at, proposal in enumerate(own):
        if proposal.text.lower() == label.lower():
            own[at] = proposal._replace(is_earlier=True)
            return
    resources = feed.corpus.resources
    entry = resources.get(load_catalogue).numbers.get(label)
    keys = _form(label, resources.get(load_vocabulary)).keys
    if entry is not None:
        own.append(Proposal(label, Origin.CATALOGUE, entry, is_earlier=True))
    elif resources.wikipedia and (concept := resources.wikipedia.store.find(label)) is not None:
        own.append(Proposal(label, Origin.WIKIPEDIA, concept=concept, is_earlier=True))
    elif len(set(keys[1:])) == label.count(" ") + 1 and (feed.phrases.columns(keys[1:]) >= 0).all():
        own.append(Proposal(label, Origin.PHRASE, is_earlier=True))


def shortlist(
    slate: Slate, features: Inputs, chances: Vectors
) -> tuple[Slate, dict[str, ArrayLike]]:
    is_free = np.array([p.entry is not None or p.is_earlier for p in slate.proposals])
    order = np.lexsort((-chances, is_free, slate.group_of)).tolist()
    most = np.clip(MOST_READ // (slate.group_of.max(initial=0) + 1), 1, SHORTLIST)
    own_lists = groupby(order, slate.group_of.tolist().__getitem__)
    kept = [at for _, own in own_lists for n, at in enumerate(own) if n < most or is_free[at]]
    short = Slate([slate.proposals[at] for at in kept], slate.group_of[kept])
    return short, {name: np.take(own, kept) for name, own in features.items()}


def meanings_of(feed: Feed, slate: Slate) -> Vectors:
    resources = feed.corpus.resources
    meanings = np.empty((2, len(slate.proposals), DIMENSIONS), np.float32)
    listed = {at: p.entry for at, p in enumerate(slate.proposals) if p.entry is not None}
    meanings[:, [*listed]] = resources.get(load_catalogue).vectors[:, [*listed.values()]]
    unread = [at for at in range(len(slate.proposals)) if at not in listed]
    names = [slate.proposals[at].text for at in unread]
    meanings[:, unread] = encode_names(resources, names, feed.corpus.progress)
    return meanings


def wording_features(named: Groups, slate: Slate) -> dict[str, ArrayLike]:
    """What can be said of a name without the encoder."""
    resources, table, group_of = named.feed.corpus.resources, named.feed.phrases, slate.group_of
    entries, vocabulary = resources.get(load_catalogue).entries, resources.get(load_vocabulary)
    forms = [_form(proposal.text, vocabulary) for proposal in slate.proposals]
    columns = table.columns([form.keys for form in forms]).reshape(len(forms), 1 + MOST_WORDS)
    is_used, sizes = columns >= 0, named.sizes[group_of]
    inside = np.zeros(columns.shape, np.float32)
    if is_used.any():
        inside[is_used] = named.phrase_counts[group_of[is_used.nonzero()[0]], columns[is_used]]
    posts, is_name, alone = (
        np.append(own, 0)[columns] for own in (table.posts, table.name_share, table.alone_share)
    )
    cover, purity = inside / sizes[:, None], inside / np.maximum(posts, 1)
    overlap = 2 * inside / (sizes[:, None] + posts)
    best_overlap = np.zeros(len(named.groups))
    np.maximum.at(best_overlap, group_of, overlap.max(axis=1))
    listed = [_UNLISTED if p.entry is None else entries[p.entry] for p in slate.proposals]
    features: dict[str, ArrayLike] = {
        "is_story": np.array([group.is_story for group in named.groups])[group_of],
        "size": np.log(sizes),
        "share": sizes / len(named.feed),
        "best_overlap": best_overlap[group_of],
        "whole_cover": cover[:, 0],
        "whole_purity": purity[:, 0],
        "whole_is_name": is_name[:, 0],
        "whole_stands_alone": alone[:, 0],
        "least_word_cover": cover[:, 1:].min(axis=1),
        "most_word_cover": cover[:, 1:].max(axis=1),
        "later_word_cover": cover[:, 2:].min(axis=1),
        "last_word_cover": cover[:, -1],
        "most_word_overlap": overlap.max(axis=1),
        "least_word_purity": purity[:, 1:].min(axis=1),
        "first_is_name": is_name[:, 1],
        "last_is_name": is_name[:, -1],
        "is_cut": np.append(table.cut_share, 0)[columns[:, 0]],
        "runs_on": [proposal.runs_on for proposal in slate.proposals],
        "catalogue_popularity": [entry.popularity for entry in listed],
        "catalogue_feeds": np.log1p([entry.feeds for entry in listed]),
    }
    origins = np.array([proposal.origin for proposal in slate.proposals])
    features |= {f"from_{origin.name.lower()}": origins == origin for origin in Origin}
    traits = np.array([form.traits for form in forms]).reshape(len(forms), len(_TRAITS))
    features |= dict(zip(_TRAITS, traits.T, strict=True))
    return features


def meaning_features(named: Groups, slate: Slate, meanings: Vectors) -> dict[str, ArrayLike]:
    features: dict[str, ArrayLike] = {}
    sizes, posts = named.sizes[slate.group_of], named.feed.meanings
    # A sample shows how many other posts a name would suit as well.
    sample = posts[:, :: -(-posts.shape[1] // 300)]
    for level, name in LEVELS:
        means = named.means[level, slate.group_of]
        inside = np.einsum("ij,ij->i", meanings[level], means)
        best = np.full(len(named.groups), -1.0)
        np.maximum.at(best, slate.group_of, inside)
        everywhere = meanings[level] @ sample[level].T
        suited = (everywhere > inside[:, None] - 0.05).mean(axis=1) * len(named.feed)
        features |= {
            f"{name}_likeness": inside,
            f"{name}_behind_best": best[slate.group_of] - inside,
            f"{name}_above_feed": inside - everywhere.mean(axis=1),
            f"{name}_breadth": np.log((suited + 1) / sizes),
            f"{name}_coherence": np.linalg.norm(means, axis=1),
        }
    return features | {"weakest_likeness": _weakest(named, slate, meanings[SUBJECT])}


def _weakest(named: Groups, slate: Slate, meanings: Vectors) -> Vectors:
    """ "Sports" suits each post of a mix, where "Tennis" suits one and not the rest."""
    found = np.empty(len(meanings), np.float32)
    starts = slate.group_of.searchsorted(np.arange(len(named.groups) + 1)).tolist()
    for group, (start, end) in zip(named.groups, pairwise(starts), strict=True):
        posts = named.feed.meanings[SUBJECT, group.rows[:: -(-len(group.rows) // 30)]]
        found[start:end] = np.sort(meanings[start:end] @ posts.T)[:, len(posts) // 3]
    return found


class _Form(NamedTuple):
    keys: tuple[int, ...]
    """Of the whole name, then of each keyword. The last is repeated to fill the places."""
    traits: tuple[float, ...]


_TRAITS = (
    "words",
    "letters",
    "is_unspaced",
    "has_digit",
    "has_greeting",
    "capitals",
    "starts_as_verb",
    "starts_as_adjective",
    "ends_as_noun",
    "ends_as_name",
    "ends_as_verb",
    "ends_unknown",
    "ends_rarity",
    "has_verb",
    "has_everyday_word",
)


@lru_cache(5000)
def _form(name: str, vocabulary: Vocabulary) -> _Form:
    stems, written, is_unspaced = stems_of(name, vocabulary), name.split(), has_unspaced(name)
    whole = "".join(stems)
    keywords = [key for key in stems if len(key) > 1 and not key.isdigit() and not is_unspaced]
    keys = [hash_of(key) for key in (whole, *(keywords or [whole]))]
    folded = [fold(word) for word in written]
    first, last = usage(folded[0]), usage(folded[-1])
    traits = (
        len(written),
        np.log(len(name)),
        is_unspaced,
        any(map(str.isdigit, name)),
        not GREETINGS.isdisjoint(folded),
        sum(not word.islower() for word in written[1:]) / len(written),
        *(first.verb, first.adjective, last.noun, last.name, last.verb),
        not last.is_known,
        last.post_rarity,
        max(usage(word).verb for word in folded),
        min(usage(word).post_rarity for word in folded),
    )
    return _Form(tuple(keys + keys[-1:] * MOST_WORDS)[: 1 + MOST_WORDS], traits)
