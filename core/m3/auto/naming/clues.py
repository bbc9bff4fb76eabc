"""Describes a candidate name by numbers, for a model to judge. The model sees no word."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from m3.auto.naming.articles import Encyclopedia
from m3.auto.naming.candidates import Candidate
from m3.auto.naming.digest import Digest
from m3.auto.naming.phrases import Key
from m3.auto.naming.subjects import Vote
from m3.auto.reading.lenses import load_lenses, unit
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.subjects import load_catalogue
from m3.text.lexicon import usage
from m3.text.terms import term_weight
from m3.text.words import words

LIKELY = 0.5

_NO_CONCEPT = (0.0,) * 8
_NO_VOTE = Vote()


def counted_clues(
    digest: Digest, found: Sequence[Candidate], encyclopedia: Encyclopedia | None
) -> Vectors:
    """The clues that are cheap to get, one row a candidate."""
    longer_uses: dict[Key, int] = {}
    for candidate in found:
        key, uses = candidate.key, len(digest.phrases.get(candidate.key, ()))
        for part in (key[1:], key[:-1], key[2:], key[:-2]):
            longer_uses[part] = max(longer_uses.get(part, 0), uses)
    top = [digest.salience[stem] for stem in digest.keywords] + [0, 0]
    of_group = math.log(digest.size), *digest.traits, top[0], top[1], sum(top)
    of_group += tuple(
        max((v.share for v in digest.votes.values() if v.is_area == is_area), default=0)
        for is_area in (False, True)
    )
    best_event = max(candidate.event.kind_share for candidate in found) if found else 0
    rows = [
        (
            *of_group,
            *_use_clues(digest, candidate.key, longer_uses.get(candidate.key, 0)),
            *_wording_clues(digest, candidate),
            *_concept_clues(digest, candidate, encyclopedia),
            candidate.key in digest.votes,
            *digest.votes.get(candidate.key, _NO_VOTE)[2:],
            bool(candidate.event.name),
            *candidate.event[2:],
            best_event,
            candidate.happened_there,
            candidate.quoted,
        )
        for candidate in found
    ]
    return np.array(rows, np.float32)


def meaning_clues(digest: Digest, names: Vectors) -> Vectors:
    """How near each name's sentence vector is to the posts'."""
    lenses = load_lenses()
    nearness = unit(names - lenses.chatter) @ unit(digest.vectors - lenses.chatter).T
    centre = digest.vectors.mean(axis=0)
    sharp = lenses.detail(np.vstack([centre, names]))
    clues = np.column_stack(
        [
            unit(names - lenses.chatter) @ digest.meaning,
            sharp[1:] @ sharp[0],
            nearness.mean(axis=1),
            np.sort(nearness, axis=1)[:, digest.size // 4],
        ]
    )
    return np.hstack([clues, clues - clues.max(axis=0)])


def coverage_clues(fits: Vectors) -> Vectors:
    """`fits` has a row for each name: its chance of being true of each post."""
    is_kept = fits > LIKELY
    kept = is_kept.sum(axis=1)
    clues = np.column_stack(
        [
            fits.mean(axis=1),
            np.sort(fits, axis=1)[:, fits.shape[1] // 4],
            kept / fits.shape[1],
            np.minimum(kept, 4) / 4,
            (fits * is_kept).sum(axis=1) / (kept + 0.1),
        ]
    ).astype(np.float32)
    return np.hstack([clues, (clues - clues.max(axis=0))[:, :3]])


def _use_clues(digest: Digest, key: Key, longer_uses: int) -> tuple[float, ...]:
    uses = digest.phrases.get(key, ())
    count, stem_uses = len(uses), [digest.stem_uses[stem] for stem in key]
    salience = [digest.salience.get(stem, 0) for stem in key]
    left_out = [digest.salience[stem] for stem in digest.keywords if stem not in key] + [0, 0]
    name_left_out, word_left_out = (
        max(
            (
                digest.stem_uses[s]
                for s in digest.keywords
                if s not in key and (s in digest.names) == is_name
            ),
            default=0,
        )
        for is_name in (True, False)
    )
    best = max(*salience, left_out[0], 1e-3)
    return (
        count / digest.size,
        math.log1p(count),
        sum(not (use.before or use.after) for use in uses) / (count + 0.5),
        sum(use.is_tag for use in uses) / (count + 0.5),
        sum(use.follows_in for use in uses) / (count + 0.5),
        sum(use.written[-1].islower() for use in uses) / (count + 0.5),
        max(Counter(use.written[-1].lower() for use in uses).values(), default=0)
        / (stem_uses[-1] + 0.5),
        count / (min(stem_uses) + 0.5),
        count / (max(stem_uses) + 0.5),
        min(longer_uses / (count + 0.5), 2),
        min(stem_uses) / digest.size,
        max(stem_uses) / digest.size,
        stem_uses[-1] / digest.size,
        name_left_out / digest.size,
        word_left_out / digest.size,
        not digest.names.isdisjoint(key),
        digest.names.issuperset(key),
        *(value / best for value in (min(salience), max(salience), sum(salience), *left_out[:2])),
    )


def _wording_clues(digest: Digest, candidate: Candidate) -> tuple[float, ...]:
    key = candidate.key
    spelt = words(candidate.text or " ".join(digest.phrases[key][0].written))
    known, weights = [usage(word) for word in spelt], [term_weight(word) for word in spelt]
    field = load_catalogue().place_of_words(key)
    return (
        *(len(key) > count for count in (1, 2, 3)),
        len(spelt) > len(key),
        candidate.text is not None and candidate.concept is None,
        known[0].name > 0.7 and known[-1].noun > 0.4,
        min(weights),
        max(weights),
        weights[-1],
        math.log(min(sum(map(len, spelt)), 25)),
        *(share for word in (known[0], known[-1]) for share in (word.name, word.noun, word.verb)),
        known[0].adjective,
        max(word.verb for word in known),
        min(word.article_rarity for word in known),
        all(word.is_known for word in known),
        any(word[0].isdigit() for word in spelt),
        float(field @ digest.field),
    )


def _concept_clues(
    digest: Digest, candidate: Candidate, encyclopedia: Encyclopedia | None
) -> tuple[float, ...]:
    of_concept: tuple[float, ...] = _NO_CONCEPT
    if encyclopedia and candidate.concept is not None:
        entry = encyclopedia.entry(candidate.concept)
        share = digest.link_shares.get(candidate.concept, 0)
        of_concept = (
            *entry.clues,
            share,
            share / max(digest.link_shares.values(), default=1),
            len(entry.stems.intersection(digest.keywords)) / (len(digest.keywords) + 1),
        )
    return (
        *of_concept,
        encyclopedia is not None,
        candidate.text is not None,
        candidate.confidence,
        candidate.fit,
    )
