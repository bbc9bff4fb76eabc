"""Learns which of a group's candidate names a person would choose."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scripts.training.broad_subjects import broad_subjects
from scripts.training.fitting import fit
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import CHATTER, Drawn, draw_any

from m3.corpus import Corpus
from m3.features.sentences import Vectors, sentence_vectors
from m3.features.signals import load_lenses, unit
from m3.learned.network import Network
from m3.method import Rows
from m3.naming.articles import load_encyclopedia
from m3.naming.clues import counted_clues
from m3.naming.digest import Digest
from m3.naming.learned import Namer, Rankers, sample_of
from m3.naming.phrases import Key, key_of
from m3.resources import Resources
from m3.text.cleaning import Text, clean
from m3.text.words import words

Lesson = tuple[str | None, list[Text]]
"""A group's true name, if it is a topic at all, and its posts."""

GROUPS_PER_TOPIC = {"trec2011": 10, "trec2013": 8, "semeval2016": 3, "crisislex": 30, "reddit": 40}
GROUPS_PER_BROAD_SUBJECT = 10
SIZES = (2, 3, 3, 4, 4, 5, 6, 8, 10, 14, 20, 35)
TIMELINES_SEARCHED_FOR_MISTAKES = 250
ARTICLES_READ, ARTICLE_GROUPS = 60_000, 600


def fit_rankers(library: Library, lessons: list[Lesson]) -> Rankers:
    """Every fifth group is named without Wikipedia, as a new user's are."""
    settings = (
        (library.resources, [lesson for at, lesson in enumerate(lessons) if at % 5]),
        (Resources(library.resources.home), lessons[::5]),
    )
    classes = [
        (resources, [name for name, _ in own], [Digest(resources, sample_of(ts)) for _, ts in own])
        for resources, own in settings
    ]
    untrained, examples = Network([]), []
    for resources, names, digests in classes:
        namer = Namer(resources, Rankers(untrained, untrained))
        all_found = namer.candidates(Corpus(resources, []), digests)
        for name, digest, found in zip(names, digests, all_found, strict=True):
            if name and found:
                aptness = _aptness([candidate.key for candidate in found], name, digest)
                examples.append((counted_clues(digest, found, namer.encyclopedia), aptness))
    shortlisting = fit(examples, (48,), epochs=14, batch=16, decay=0.1, dropout=0.1)

    examples = []
    for resources, names, digests in classes:
        namer = Namer(resources, Rankers(shortlisting, untrained))
        shortlists = namer.shortlists(Corpus(resources, []), digests)
        for name, digest, best in zip(names, digests, shortlists, strict=True):
            if best.labels:
                examples.append((best.clues, _aptness(best.keys, name or "", digest)))
    return Rankers(shortlisting, fit(examples, (48,), 25, batch=24, decay=0.1, dropout=0.15))


def topic_lessons(library: Library, pool: Pool) -> Iterator[Lesson]:
    """Posts of one topic or one broad subject, at times with a stray, as grouping gives them."""
    chance = random.Random(2)
    for source, count in GROUPS_PER_TOPIC.items():
        for topic, texts in list(pool.get(source, {}).items()) * count:
            if source == "reddit" and chance.random() < 0.35:  # Posts that never say its name.
                name = set(key_of(str(topic)))
                texts = [t for t in texts if name.isdisjoint(library.profiles[t].terms.weights)]
            own = chance.sample(texts, min(chance.choice(SIZES), len(texts)))
            strays = chance.sample(pool[CHATTER][None], int(len(own) * chance.random() / 6))
            if len(texts) > 3:
                yield topic, [library.texts[text] for text in own + strays]
    for subject, topics in list(broad_subjects(pool).items()) * GROUPS_PER_BROAD_SUBJECT:
        if len(topics) > 2:
            turns = chance.sample(list(topics.values()), len(topics)) * max(SIZES)
            texts = {chance.choice(texts) for texts in turns[: chance.choice(SIZES[3:])]}
            yield subject, [library.texts[text] for text in sorted(texts)]


def mistake_lessons(
    library: Library, pool: Pool, group: Callable[[Drawn], Sequence[Rows]]
) -> Iterator[Lesson]:
    """Groups of one-offs that the clusterer took for topics. No name fits them."""
    chance = random.Random(4)
    for _ in range(TIMELINES_SEARCHED_FOR_MISTAKES):
        drawn = draw_any(pool, chance)
        for rows in group(drawn):
            if len(rows) > 1 and 3 * Counter(drawn.topics[row] for row in rows)[None] > 2 * len(
                rows
            ):
                yield None, [library.texts[drawn.texts[row]] for row in rows]


def article_lessons(resources: Resources) -> Iterator[Lesson]:
    """Sentences from articles that open with one concept, which they seldom name again."""
    encyclopedia, chance = resources.get(load_encyclopedia), random.Random(5)
    store, under = encyclopedia.store, defaultdict(list)
    for concept in chance.sample(
        range(store.article_count), min(ARTICLES_READ, store.article_count)
    ):
        if later := [s for s in store.lead(concept).split(". ")[1:] if 50 < len(s) < 160]:
            for above in encyclopedia.context(concept):
                under[store.title(above)].append(chance.choice(later))
    titles = [
        title
        for title, sentences in under.items()
        if len(sentences) >= 14
        and len(name := words(title)) <= 3
        and all(map(str.isalpha, name))
        and (anchor := store.anchor(" ".join(name)))
        and (anchor.lowercase_share > 0.4 or chance.random() < 0.15)
    ]
    for title in titles[:ARTICLE_GROUPS]:
        texts = [clean(s) for s in chance.sample(under[title], chance.choice([8, 10, 14]))]
        vectors = unit(np.array(resources.analyse(sentence_vectors, texts)) - load_lenses().chatter)
        typicality = vectors @ vectors.mean(axis=0)
        if np.median(typicality) > 0.2:
            yield title, [texts[row] for row in np.argsort(-typicality)[: 2 * len(texts) // 3]]


def _aptness(keys: Sequence[Key], name: str, digest: Digest) -> Vectors:
    """1 for the best name on offer, less for one that shares half the true name's words."""
    truth = set(key_of(name))
    shared, lengths = np.array([(len(truth & set(key)), len(key)) for key in keys]).T
    overlap = 2 * shared / (len(truth) + lengths)
    aptness = np.where(overlap >= 0.5, 0.35 + 0.65 * overlap**2, 0.2 * overlap)
    # A word too many spoils how a name reads, and "Flood" alone does not say which.
    aptness *= (0.85 if len(truth) > 1 else 0.55) ** (lengths - shared)
    is_vague = (lengths == 1) & (overlap < 1) & [digest.names.isdisjoint(key) for key in keys]
    aptness[is_vague] *= 0.4
    return (aptness / max(aptness.max(), 0.5)).astype(np.float32)
