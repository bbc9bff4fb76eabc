"""Counts how words are used, for `m3.text.lexicon`."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import marisa_trie
import regex
from scripts.training.cataloguing import read_subjects
from scripts.training.posts import Pool

from m3.base.resources import Resources
from m3.papers.syntax.parser import load_parser
from m3.text.lexicon import LEXICON_FILE, UNKNOWN, Usage
from m3.text.stems import stem
from m3.text.words import WORD, fold, words

FEWEST_USES = 4
OWN_TOPICS = 3
"""A word's commonest topics are left out of its count, so that no topic's words are learned."""
POSTS_PER_TOPIC = 100
TAGGED_USES = 6
JARGON_RARITIES = 13.5, 11.5, UNKNOWN.post_rarity
PARTS = ("PROPN", "NOUN", "ADJ", "VERB")

_NOT_PROSE = re.compile(r"https?:\S+|&\w+;")
_MID_SENTENCE = regex.compile(rf"(?<=[\p{{Ll}},] ){WORD.pattern}")
_IS_ENGLISH = re.compile(r"\b(the|to|of|and|is|for|you|my|on|at|with|in|i)\b", re.IGNORECASE)


def build_lexicon(resources: Resources, sources: Pool) -> None:
    assert resources.wikipedia
    store = resources.wikipedia.store
    leads = [store.lead(concept) for concept in range(store.article_count)]
    batches = _batches(sources)
    posts = [post for batch in batches for post in batch]

    in_leads = Counter(word for lead in leads for word in words(lead))
    in_posts = _beyond_own_topics(Counter(w for p in batch for w in words(p)) for batch in batches)
    lead_stems = Counter(key for lead in leads for key in _stems(lead))
    post_stems = _beyond_own_topics(Counter(k for p in b for k in _stems(p)) for b in batches)
    vocabulary = {word for word, uses in (in_leads + in_posts).items() if uses >= FEWEST_USES}
    vocabulary = {word for word in vocabulary if word.isascii()}
    parts = _parts_of_speech(resources, leads + posts, vocabulary)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # A topic has one vote for each spelling, or its hashtag would outvote Wikipedia.
    for text in leads + ["\n".join(p for p in batch if not p.islower()) for batch in batches]:
        for word in dict.fromkeys(_MID_SENTENCE.findall(text)):
            spellings[fold(word)][word] += 1

    lead_words, post_words = in_leads.total(), in_posts.total()
    entries = []
    for word in sorted(vocabulary):
        tags, forms = parts[word], spellings[word]
        capitalised = sum(uses for form, uses in forms.items() if not form.islower())
        usual = max(forms, key=forms.__getitem__, default=word)
        name, noun, adjective, verb = (tags[part] / max(tags.total(), 1) for part in PARTS)
        entry = Usage(
            -math.log((in_leads[word] / lead_words + in_posts[word] / post_words) / 2),
            min(-math.log((lead_stems[stem(word)] + 1) / len(leads)), UNKNOWN.article_rarity),
            min(-math.log((post_stems[stem(word)] + 1) / len(posts)), UNKNOWN.post_rarity),
            *(name, noun, adjective, verb),
            capitalised / forms.total() if forms else name,
            "" if usual in (word, word.capitalize()) or forms[usual] < 2 else usual,
        )
        entries.append((word, entry.pack()))
    entries += [(word, entry.pack()) for word, entry in _jargon().items() if word not in vocabulary]
    marisa_trie.BytesTrie(entries).save(str(LEXICON_FILE))


def _jargon() -> dict[str, Usage]:
    """The catalogue has words that are newer than the other texts, such as "Bluesky"."""
    cues = (cue for subject in read_subjects().values() for cue in subject["cues"])
    written = Counter(word for cue in cues for word in WORD.findall(cue) if word.isalpha())
    known = {}
    for word, _ in reversed(written.most_common()):
        is_name = not word.islower()
        shares = float(is_name), float(not is_name), 0, 0, float(is_name)
        known[fold(word)] = Usage(*JARGON_RARITIES, *shares, word * is_name)
    return known


def _batches(sources: Pool) -> list[list[str]]:
    """English posts by topic, with those of no topic cut into batches of the same size."""
    batches = []
    for topics in sources.values():
        for topic, texts in topics.items():
            prose = [_NOT_PROSE.sub(" ", text) for text in texts if _IS_ENGLISH.search(text)]
            starts = range(0, 1 if topic else len(prose), POSTS_PER_TOPIC)
            batches += [prose[start : start + POSTS_PER_TOPIC] for start in starts]
    return batches


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words(text)}


def _beyond_own_topics(counts: Iterable[Counter[str]]) -> Counter[str]:
    by_word = defaultdict(list)
    for count in counts:
        for word, uses in count.items():
            by_word[word].append(uses)
    capped = {word: sorted(uses, reverse=True)[OWN_TOPICS:] for word, uses in by_word.items()}
    return Counter({w: sum(uses) + OWN_TOPICS * uses[0] for w, uses in capped.items() if uses})


def _parts_of_speech(
    resources: Resources, texts: list[str], vocabulary: set[str]
) -> defaultdict[str, Counter[str]]:
    """Tags just enough sentences to see each word a few times."""
    sentences = [part for text in texts if not text.islower() for part in text.split(". ")]
    random.Random(0).shuffle(sentences)
    seen: Counter[str] = Counter()
    chosen = []
    for sentence in sentences:
        found = [word for word in words(sentence) if word in vocabulary]
        lower = set(sentence.split())
        # A word that is always capitalised is a name: one look is enough.
        if any(seen[word] < (TAGGED_USES if word in lower else 1) for word in found):
            seen.update(found)
            chosen.append(sentence)
    parts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tokens in resources.get(load_parser).pipe(chosen, disable=["parser"], batch_size=128):
        for token in tokens:
            for word in words(token.text):
                parts[word][token.pos_] += 1
    return parts
