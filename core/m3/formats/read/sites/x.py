"""X's posts: versions 1.1 and 2 of its API, and what its own pages fetch."""

import re
from datetime import UTC, datetime

from m3.formats.read.columns import plain_name
from m3.formats.read.markup import without_entities
from m3.formats.read.sites.items import Item, Outcome, item_at, items_at, joined, text_at, texts_of
from m3.formats.record import Reading, Record

_EPOCH_MS = 1_288_834_974_657
_FIRST_TIMED_ID = 30_000_000_000
_CUT_REPOST = re.compile(r"RT @\w+: .{100,140}…", re.DOTALL)
_TELLING_FIELDS = ("id_str", "edit_history_tweet_ids", "referenced_tweets", "note_tweet")


def read_tweet(item: Item) -> Outcome:
    tweet = _from_page(item)
    known = any(name in tweet for name in _TELLING_FIELDS) or (
        "author_id" in tweet and text_at(tweet, "author", "username")
    )
    return tweet_record(tweet) if known and _whole_text(tweet) else None


def tweet_record(tweet: Item) -> Record:
    original = _referenced(tweet, "retweeted")
    if _whole_text(original):  # The repost's own text is cut short.
        opening = text_at(tweet, "text").partition(": ")[0]
        credit = f"RT @{_author(original)}" if _author(original) else opening
        shown, text = original, f"{credit}: {_whole_text(original)}"
    else:
        shown, text = tweet, _whole_text(tweet)
    addresses = [
        *items_at(shown, "entities", "urls"),
        *items_at(shown, "extended_tweet", "entities", "urls"),
        *items_at(shown, "note_tweet", "entities", "urls"),
        *items_at(shown, "note_tweet", "entity_set", "urls"),
    ]
    addresses = [address for address in addresses if "media_key" not in address]
    card = {
        text_at(pair, "key"): pair for pair in items_at(shown, "card", "legacy", "binding_values")
    }
    tweet_id = text_at(tweet, "id_str") or text_at(tweet, "id")
    return Record(
        text,
        tweet_id,
        author=_author(tweet),
        context=joined(
            _whole_text(_referenced(shown, "quoted")),
            *texts_of(addresses, "title"),
            *texts_of(addresses, "description"),
            text_at(card, "title", "value", "string_value"),
            text_at(card, "description", "value", "string_value"),
            *texts_of(items_at(shown, "extended_entities", "media"), "ext_alt_text"),
            *texts_of(items_at(shown, "attachments", "media"), "alt_text"),
            *texts_of(items_at(shown, "attachments", "poll", "options"), "label"),
        ),
        created_at=text_at(tweet, "created_at") or time_in_id(tweet_id),
        url=address_of(tweet_id),
        links=tuple(dict.fromkeys(texts_of(addresses, "expanded_url"))),
        reply_to=text_at(tweet, "in_reply_to_status_id_str")
        or text_at(_referenced(tweet, "replied_to"), "id"),
    )


def inline_includes(page: Item) -> None:
    """Version 2 lists what posts refer to beside them. This puts it in them, as twarc does."""
    users, tweets, polls, media = (
        {text_at(item, key): item for item in items_at(page, "includes", kind)}
        for kind, key in [
            ("users", "id"),
            ("tweets", "id"),
            ("polls", "id"),
            ("media", "media_key"),
        ]
    )
    posts = [*tweets.values(), *items_at(page, "data"), item_at(page, "data")]
    for post in posts:
        if user := users.get(text_at(post, "author_id")):
            post.setdefault("author", user)
        attached = item_at(post, "attachments")
        if isinstance(keys := attached.get("media_keys"), list):
            attached.setdefault("media", [media.get(str(key)) for key in keys])
        if isinstance(keys := attached.get("poll_ids"), list) and keys:
            attached.setdefault("poll", polls.get(str(keys[0])))
    for post in posts:
        for reference in items_at(post, "referenced_tweets"):
            reference.update(tweets.get(text_at(reference, "id"), {}))


def note_cut_reposts(reading: Reading) -> None:
    if cut := sum(bool(_CUT_REPOST.fullmatch(record.text or "")) for record in reading.records):
        reading.note(f"Reposts that X cut short, with no original in the file: {cut:,}.")


def address_of(tweet_id: str) -> str:
    return f"https://x.com/i/status/{tweet_id}"


def time_in_id(tweet_id: str) -> str:
    """Since late 2010 an id has held the time of its post."""
    if not (tweet_id.isdecimal() and len(tweet_id) < 20 and int(tweet_id) > _FIRST_TIMED_ID):
        return ""
    return datetime.fromtimestamp(((int(tweet_id) >> 22) + _EPOCH_MS) // 1000, UTC).isoformat()


def _from_page(result: Item) -> Item:
    """X's pages hold a post of version 1.1 as `legacy`, with its other parts beside it."""
    result = item_at(result, "tweet") or result
    if not (legacy := item_at(result, "legacy")):
        return result
    user = item_at(result, "core", "user_results", "result")
    return legacy | {
        "user": item_at(result, "user") | item_at(user, "legacy") | item_at(user, "core"),
        "note_tweet": item_at(result, "note_tweet", "note_tweet_results", "result"),
        "card": item_at(result, "card"),
        "retweeted_status": _from_page(item_at(legacy, "retweeted_status_result", "result")),
        "quoted_status": _from_page(item_at(result, "quoted_status_result", "result")),
    }


def _referenced(tweet: Item, kind: str) -> Item:
    for reference in items_at(tweet, "referenced_tweets"):
        if plain_name(text_at(reference, "type")) == plain_name(kind):
            return reference
    return item_at(tweet, f"{kind}_status")


def _author(tweet: Item) -> str:
    return (
        text_at(tweet, "user", "screen_name")
        or text_at(tweet, "author", "username")
        or text_at(tweet, "username")
    )


def _whole_text(tweet: Item) -> str:
    return without_entities(
        text_at(tweet, "note_tweet", "text")
        or text_at(tweet, "extended_tweet", "full_text")
        or text_at(tweet, "full_text")
        or text_at(tweet, "text")
    )
