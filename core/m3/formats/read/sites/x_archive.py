"""X's account archive, which keeps likes, and the whole text of long posts, in other files."""

import re
from collections import defaultdict
from dataclasses import replace

from m3.formats.read.sites.items import Item, Outcome, item_at, items_at, text_at, texts_of
from m3.formats.read.sites.x import tweet_record
from m3.formats.record import Reading, Record

FILES = r"(tweets?|like|community-tweet|note-tweet)(-part\d+)?\.js"
_REPLIED_TO = re.compile(r"(@\w+\s+)*")
_CUT_SHORT = re.compile(r"(?!RT @).{130,}…(\s+https://t\.co/\w+)*", re.DOTALL)
_NOT_COMPARED = re.compile(r"https?://\S+|&\w+;|\W")
_COMPARED_LETTERS = 40


class _LongText(Record):
    """An entry of note-tweet.js. Nothing in it names its post, whose id is only near its own."""


def read_entry(entry: Item) -> Outcome:
    if (tweet := item_at(entry, "tweet")) and "legacy" not in tweet:
        return replace(tweet_record(tweet), origin="own" if len(entry) == 1 else "")
    if like_id := text_at(entry, "like", "tweetId"):
        text = text_at(entry, "like", "fullText")
        if text.rstrip().endswith("{learnmore}"):  # A notice, in the account's language.
            return "liked but since hidden or deleted"
        return replace(tweet_record({"id": like_id, "text": text}), origin="like")
    if note := item_at(entry, "noteTweet"):
        return _LongText(
            text_at(note, "core", "text"),
            text_at(note, "noteTweetId"),
            created_at=text_at(note, "createdAt"),
            links=tuple(texts_of(items_at(note, "core", "urls"), "expandedUrl")),
            origin="own",
        )
    return None


def complete_long_posts(reading: Reading) -> None:
    """A long text whose post is not found stays, as a post of its own."""
    own = [record for record in reading.records if record.origin == "own"]
    long_texts = [record for record in own if isinstance(record, _LongText)]
    posts = defaultdict(list)
    for record in own if long_texts else ():
        if not isinstance(record, _LongText):
            posts[_opening(record)].append(record)
    used = set()
    for long_text in long_texts:
        if alike := posts[_opening(long_text)]:
            post = min(alike, key=lambda post: abs(_number(post) - _number(long_text)))
            alike.remove(post)
            _complete(post, long_text)
            used.add(id(long_text))
    reading.records = [record for record in reading.records if id(record) not in used]
    if not long_texts and (
        cut := sum(bool(_CUT_SHORT.fullmatch(r.text or "")) for r in own if "x.com" in r.url)
    ):
        reading.note(
            f"Long posts that seem cut short: {cut:,}. Their whole text is in note-tweet.js: "
            "name that too, or the whole archive."
        )


def _complete(post: Record, long_text: Record) -> None:
    handles, whole = _handles(post), long_text.text or ""
    post.text = post.cells["text"] = whole if _handles(long_text) else handles + whole
    post.links = long_text.links


def _handles(record: Record) -> str:
    """A reply begins with those it answers, and its long text does not."""
    found = _REPLIED_TO.match(record.text or "")
    return found[0] if found else ""


def _opening(record: Record) -> str:
    text = (record.text or "").removeprefix(_handles(record))
    return _NOT_COMPARED.sub("", text)[:_COMPARED_LETTERS]


def _number(record: Record) -> int:
    return int(record.id[:20]) if record.id.isdecimal() else 0
