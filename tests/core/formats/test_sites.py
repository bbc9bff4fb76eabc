"""What each site's export holds beside the text."""

import io
import json
import zipfile

import pytest

from m3 import InputError, Post
from m3.formats import read_posts

LINK = "https://news.example/tea?a=1&b=2"
LONG = "Tea & cake, and more of both. " * 12 + "The end."
CHAT = {
    "participants": [{"name": "Sample"}],
    "title": "Sample",
    "messages": [{"sender_name": "Sample", "timestamp_ms": 1, "content": "Secret"}],
}


def read(*documents):
    return read_posts(io.BytesIO("\n".join(map(json.dumps, documents)).encode()))


def read_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, held in files.items():
            archive.writestr(name, held if isinstance(held, str) else json.dumps(held))
    return read_posts(content)


def as_meta_writes(text):
    return text.encode().decode("latin-1")


def cut_reply(tweet_id):
    text = f"@sample_a {LONG[:270].replace('&', '&amp;')}… https://t.co/a"
    return {"tweet": {"id_str": tweet_id, "full_text": text, "in_reply_to_status_id_str": "7"}}


def test_each_long_text_goes_to_its_own_reply_and_none_is_lost():
    notes = [("199", f"{LONG} Edited."), ("99", LONG), ("300", "Its post is gone")]
    core = {"urls": [{"expandedUrl": LINK}]}
    reading = read_zip(
        {
            "data/tweets.js": [cut_reply("100"), cut_reply("200")],
            "data/note-tweet.js": [
                {"noteTweet": {"noteTweetId": n, "core": core | {"text": t}}} for n, t in notes
            ],
        }
    )
    assert reading.posts == [
        Post("300", "Its post is gone", links=(LINK,)),
        Post("100", f"@sample_a {LONG}", links=(LINK,), reply_to="7"),
        Post("200", f"@sample_a {LONG} Edited.", links=(LINK,), reply_to="7"),
    ]


def test_a_cut_post_without_its_long_text_is_reported():
    assert "note-tweet.js" in read([cut_reply("100")]).notes[0]


def test_likes_are_marked_and_notices_are_not_posts():
    texts = ["Tea", "This Post is from a suspended account. {learnmore}"]
    likes = [{"like": {"tweetId": str(n), "fullText": text}} for n, text in enumerate(texts)]
    reading = read([*likes, {"tweet": {"id_str": "5", "full_text": "Rain"}}])
    assert [(r.text, r.origin) for r in reading.records] == [("Tea", "like"), ("Rain", "own")]
    assert reading.column("origin") == ["like", "own"]
    assert reading.skipped.total() == 1


def test_pages_of_errors_or_of_nothing_do_not_stop_the_others():
    post = {
        "id": "5",
        "text": "Tea",
        "referenced_tweets": [{"type": "replied_to", "id": "4"}],
        "attachments": {"poll_ids": ["p"]},
        "entities": {"urls": [{"expanded_url": LINK}, {"expanded_url": "x", "media_key": "m"}]},
    }
    page = {"data": post, "includes": {"polls": [{"id": "p", "options": [{"label": "Green"}]}]}}
    limited = {"title": "Too Many Requests", "detail": "Too Many Requests", "status": 429}
    reading = read(
        {"errors": [{"title": "Not Found"}]}, page, {"meta": {"result_count": 0}}, limited
    )
    assert reading.posts == [Post("5", "Tea", None, "Green", (LINK,), "4")]
    assert reading.skipped == {"holding an API's error": 2}


def test_zeeschuimer_keeps_long_reposts_quotes_and_threads():
    def tweet(name, text, **more):
        user = {"user_results": {"result": {"legacy": {"screen_name": name}}}}
        return {"core": user, "legacy": {"id_str": "5", "full_text": text}} | more

    original = tweet(
        "sample_b",
        "Tea…",
        note_tweet={"note_tweet_results": {"result": {"text": LONG}}},
        quoted_status_result={"result": {"tweet": tweet("sample_c", "Quoted")}},
    )
    repost = tweet("sample_a", "RT @sample_b: Tea…")
    repost["legacy"]["retweeted_status_result"] = {"result": original}
    thread = {"pk": "6", "code": "c", "taken_at": 1, "caption": {"text": "Rain"}}
    assert read(*({"source_platform": "", "data": item} for item in (repost, thread))).posts == [
        Post("5", f"RT @sample_b: {LONG}", "sample_a", "Quoted"),
        Post("6", "Rain"),
    ]


def test_mastodon_names_a_numbered_actor_and_shares_no_hashtag():
    content = (
        f'<p><a href="{LINK.replace("&", "&amp;")}" rel="nofollow">Tea</a> '
        '<a href="https://m.example/tags/tea" class="mention hashtag" rel="tag">#tea</a></p>'
    )
    note = {
        "id": "2",
        "attributedTo": "https://m.example/ap/users/115000000000000000",
        "url": "https://m.example/@sample_tea/2",
        "inReplyTo": "1",
        "content": content,
    }
    status = {"id": "3", "account": {}, "content": content, "in_reply_to_id": "2"}
    assert read(note, status | {"poll": {"options": [{"title": "Green"}]}}).posts == [
        Post("2", "Tea #tea", "sample_tea", None, (LINK,), "1"),
        Post("3", "Tea #tea", None, "Green", (LINK,), "2"),
    ]


def test_a_bluesky_thread_has_its_replies_and_links():
    reply = {"text": "Yes", "reply": {"parent": {"uri": "a"}}}
    first = {"text": "Tea", "facets": [{"features": [{"uri": LINK}, {"tag": "tea"}]}]}
    replies = [{"post": {"uri": "b", "record": reply}}]
    thread = {"thread": {"post": {"uri": "a", "record": first}, "replies": replies}}
    assert read(thread).posts == [Post("a", "Tea", links=(LINK,)), Post("b", "Yes", reply_to="a")]


def test_a_reddit_listing_has_its_nested_comments():
    def listing(*things):
        return {"kind": "Listing", "data": {"children": [{"data": thing} for thing in things]}}

    common = {"subreddit": "sample", "created_utc": 1.0, "permalink": "/r/sample/comments/a/"}
    post = common | {"id": "a", "title": "Tea &amp; cake", "selftext": "[removed]", "url": LINK}
    inner = common | {"id": "c", "body": "No", "parent_id": "t1_b", "author": "[deleted]"}
    outer = common | {"id": "b", "body": "Yes", "parent_id": "t3_a", "replies": listing(inner)}
    reading = read(
        [listing(post), listing(outer, {"count": 9, "parent_id": "", "children": ["d"]})]
    )
    assert reading.posts == [
        Post("a", "Tea & cake", links=(LINK,)),
        Post("b", "Yes", reply_to="a"),
        Post("c", "No", reply_to="b"),
    ]
    assert reading.records[0].url == "https://www.reddit.com/r/sample/comments/a/"
    assert reading.skipped.total() == 1


def test_a_reddit_export_gives_posts_and_comments_but_no_mail():
    reading = read_zip(
        {
            "posts.csv": "id,ip,subreddit,title,url,body\na,,sample,Tea,,Green\n",
            "comments.csv": "id,ip,subreddit,parent,body\nb,,sample,a,Yes\n",
            "messages.csv": "id,thread_id,ip,from,to,body\nc,1,,sample_a,sample_b,Secret\n",
        }
    )
    assert reading.posts == [Post("b", "Yes", reply_to="a"), Post("a", "Tea\nGreen")]
    assert {record.origin for record in reading.records} == {"own"}


def test_a_meta_download_gives_what_was_written_and_no_messages():
    shared = {"data": [{"external_context": {"url": LINK, "name": "Pots"}}]}
    facebook = [
        {"timestamp": 1, "title": "Sample shared a link.", "attachments": [shared]}
        | {"data": [{"post": as_meta_writes("Café 🎶")}, {"update_timestamp": 2}]},
        {"timestamp": 1, "title": "Sample shared a memory.", "data": []},
    ]
    threads = [{"media": [{"uri": "", "creation_timestamp": 1, "title": "Déjà mended"}]}]
    reading = read_zip(
        {
            "your_facebook_activity/posts/your_posts__check_ins_and_videos_1.json": facebook,
            "your_facebook_activity/messages/inbox/sample/message_1.json": CHAT,
            "your_instagram_activity/threads/threads_and_replies.json": {"posts": threads},
        }
    )
    assert reading.posts == [Post("1", "Café 🎶", None, "Pots", (LINK,)), Post("3", "Déjà mended")]


@pytest.mark.parametrize("options", [{}, {"text_column": "content"}])
@pytest.mark.parametrize("document", [CHAT, CHAT["messages"]])
def test_messenger_is_never_read(document, options):
    with pytest.raises(InputError, match="in direct messages"):
        read_posts(io.BytesIO(json.dumps(document).encode()), **options)
