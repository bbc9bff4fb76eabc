import gzip
import io
import json
import tarfile
import zipfile

import pytest

from m3 import InputError, Post
from m3.formats import read_posts

LONG_ID = 1154140042861981697
PUBLIC = ["https://www.w3.org/ns/activitystreams#Public"]
ACTOR = "https://social.example/users/sample_tea"
ITEMS = [{"id": LONG_ID, "text": "Tea"}, {"id": "b", "text": "Rain"}]


def read(document, **options):
    content = document if isinstance(document, str) else json.dumps(document)
    return read_posts(io.BytesIO(content.encode()), **options)


def archived(name, items):
    return f"window.YTD.{name}.part0 = {json.dumps(items, indent=2)}"


def created(content, to):
    note = {"id": content, "attributedTo": ACTOR, "content": f"<p>{content}</p>"}
    return {"type": "Create", "actor": ACTOR, "to": to, "cc": [], "object": note}


X_ARCHIVE = {
    "data/tweets.js": archived("tweets", [{"tweet": {"id_str": "1", "full_text": "A &amp; B"}}]),
    "data/tweets-part1.js": archived("tweets", [{"tweet": {"id_str": "2", "full_text": "More"}}]),
    "data/like.js": archived("like", [{"like": {"tweetId": str(LONG_ID), "fullText": "Liked"}}]),
    "data/direct-messages.js": archived("direct_messages", [{"text": "Secret"}]),
    "data/account.js": archived("account", [{"text": "Not a post"}]),
}
OUTBOX = {
    "orderedItems": [
        created("Open", PUBLIC),
        created("Followers", [f"{ACTOR}/followers"]),
        created("Secret", ["https://social.example/users/sample_friend"]),
        {"type": "Announce", "actor": ACTOR, "to": PUBLIC, "object": "https://social.example/1"},
    ]
}


@pytest.mark.parametrize(
    "document",
    [
        ITEMS,
        {"title": "An export", "items": ITEMS},
        {"ancestors": ITEMS[:1], "descendants": ITEMS[1:]},
        [{"data": item, "includes": {}} for item in ITEMS],
        [item | {"items": [{"size": 1}]} for item in ITEMS],
        [item | {"subreddit": "sample", "created_utc": 1} for item in ITEMS],
        {"count": 2, "anything": ITEMS},
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, ITEMS)),
        "".join(json.dumps({"posts": [item]}, indent=1) for item in ITEMS),
        [{"ID": item["id"], "Text": item["text"]} for item in ITEMS],
        {"id": {"0": LONG_ID, "1": "b"}, "text": {"0": "Tea", "1": "Rain"}},
        {"id": {"4": LONG_ID, "9": "b"}, "text": {"4": "Tea", "9": "Rain"}},
        {str(item["id"]): item for item in ITEMS},
        f"```json\n{json.dumps(ITEMS, indent=1)}\n```\n",
        f"// Exported today\n{json.dumps(ITEMS)[:-1]}, /* the end */\n]",
        "".join(f"{json.dumps(item)[:-1]},}},\n" for item in ITEMS),
    ],
)
def test_json_in_any_usual_shape(document):
    assert read(document).posts == [Post(str(LONG_ID), "Tea"), Post("b", "Rain")]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([["id", "text"], ["1", "Tea"]], "its rows are lists"),
        ({"id": 1, "text": ["green", "tea"]}, "is a list"),
        ({"errors": [{"message": "Rate limit exceeded"}]}, "an API's error"),
        ({"error": "ExpiredToken", "message": "Token has expired"}, "an API's error"),
        ("<!DOCTYPE html><p>Sign in</p>", "does not read HTML"),
        ("%PDF-1.7", "does not read PDF"),
        ('<mediawiki xmlns="">', "does not read XML"),
        ("\0\0\0 ftypisom", "does not read pictures, sound or video"),
        ("Tea\x01\x02" * 9, "does not read this kind of binary file"),
        ("BZh91AY&SY", "does not unpack bzip2"),
    ],
)
def test_what_holds_no_posts_is_not_read_as_posts(document, cause):
    with pytest.raises(InputError, match=cause):
        read(document)


def test_a_nested_field_can_be_named():
    assert read([{"a": {"b": "Tea"}}], text_column="a.b").posts == [Post("1", "Tea")]


def test_what_looks_like_a_comment_in_a_text_stays():
    text = 'See "https://a.example" /* or [1,] */'
    assert read(f'[{{"text": {json.dumps(text)},}}]').posts == [Post("1", text)]


def test_broken_json_is_refused_at_its_line():
    with pytest.raises(InputError, match="line 3, column 10"):
        read('{"text": "Tea"}\n\n{"text": "Ra')
    with pytest.raises(InputError, match="line 4, column 1"):
        read('[{"text": "Tea"}, /* Two\nlines */\n{"text": "Rain",}\n}')
    with pytest.raises(InputError, match="nested too deeply"):
        read('{"a":' * 100_000)


def test_x_reposts_have_their_whole_text():
    original = {"full_text": "The whole text", "user": {"screen_name": "sample_news"}}
    repost = {"id_str": "5", "text": "RT @sample_news: The wh…", "retweeted_status": original}
    assert read([repost]).posts == [Post("5", "RT @sample_news: The whole text")]


def test_a_cut_repost_without_its_original_is_reported():
    repost = {"id_str": "5", "text": f"RT @sample_news: {'Tea ' * 30}Te…"}
    assert read([repost]).notes == ["Reposts that X cut short, with no original in the file: 1."]


def test_x_authors_come_from_beside_the_posts():
    page = {
        "data": [{"id": "5", "text": "Tea", "author_id": "9", "edit_history_tweet_ids": ["5"]}],
        "includes": {"users": [{"id": "9", "username": "sample_tea"}]},
    }
    assert read(page).posts == [Post("5", "Tea", "sample_tea")]


def test_a_mastodon_boost_is_the_boosted_post_and_direct_posts_are_left_out():
    boosted = {"content": "<p>Tea</p>", "account": {"acct": "sample_tea"}, "card": {"title": "Pot"}}
    boost = {"id": "1", "content": "", "account": {"acct": "sample_fan"}, "reblog": boosted}
    reading = read([boost, boosted | {"id": "2", "visibility": "direct"}])
    assert reading.posts == [Post("1", "Tea", "sample_tea", "Pot")]
    assert reading.skipped == {"in direct messages": 1}


def test_a_bluesky_post_has_its_alt_text_and_address():
    post = {
        "uri": "at://did:plc:sample/app.bsky.feed.post/3k",
        "author": {"handle": "tea.example"},
        "record": {"text": "Look"},
        "embed": {"images": [{"alt": "A teapot"}]},
    }
    reading = read({"feed": [{"post": post}]})
    assert reading.posts == [Post(post["uri"], "Look", "tea.example", "A teapot")]
    assert reading.records[0].url == "https://bsky.app/profile/did:plc:sample/post/3k"


def test_an_x_archive_gives_posts_and_likes_zipped_or_not(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in X_ARCHIVE.items():
            archive.writestr(name, content)
        archive.extractall(tmp_path / "x")
    for source in (tmp_path / "x.zip", tmp_path / "x"):
        records = {record.text: record for record in read_posts(source).records}
        assert records.keys() == {"A & B", "More", "Liked"}
        assert records["Liked"].created_at == "2019-07-24T21:23:23+00:00"
    with pytest.raises(InputError, match="direct messages"):
        read_posts(tmp_path / "x/data/direct-messages.js")


def test_a_mastodon_archive_gives_no_direct_message(tmp_path):
    (tmp_path / "outbox.json").write_text(json.dumps(OUTBOX))
    with tarfile.open(tmp_path / "archive.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "outbox.json", "outbox.json")
    reading = read_posts(tmp_path / "archive.tar.gz")
    assert [post.text for post in reading.posts] == ["Open", "Followers"]
    assert reading.skipped.total() == 2


def test_several_files_of_different_kinds_are_read_together(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"text\nTea\n"))
    (tmp_path / "b.txt").write_text("Rain\n")
    assert read_posts(sorted(tmp_path.iterdir())).posts == [Post("1", "Tea"), Post("2", "Rain")]


def test_a_cut_download_is_called_damaged():
    with pytest.raises(InputError, match="damaged or cut short"):
        read_posts(io.BytesIO(gzip.compress(b"Tea\nRain\n")[:-9]))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("x_archive_recent_tweets.js", 200),
        ("x_archive_recent_like.js", 295),
        ("x_archive_2021_tweet.js", 70),
        ("x_api_v1_home_timeline.ndjson", 100),
        ("x_scraper_tweet_harvest.csv", 225),
        ("mastodon_outbox.json", 160),
        ("mastodon_api_statuses_2025.json", 100),
        ("mastodon_api_home_timeline.json", 5),
        ("bluesky_getTimeline_2025.json", 49),
        ("bluesky_searchPosts_2024.json", 100),
    ],
)
def test_real_exports(shared, name, count):
    reading = read_posts(shared / "data/exports" / name)
    assert len({post.id for post in reading.posts}) == count
    assert all(record.created_at and record.url for record in reading.records)
    assert not any("</p>" in post.text or "&amp;" in post.text for post in reading.posts)


def test_real_likes_with_only_addresses_say_so(shared):
    with pytest.raises(InputError, match=r"no text to organise.*10 items with only an address"):
        read_posts(shared / "data/exports/mastodon_likes.json")
