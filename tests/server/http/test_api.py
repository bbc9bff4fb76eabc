import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from backends import RACING, TEA, as_posts
from hypothesis import given
from hypothesis import strategies as st

from m3.methods import METHODS

ANY_TEXT = st.text(st.characters(codec=None) | st.sampled_from("\ud83d\udc00 #@<&tea"), max_size=30)


def returned_ids(answer):
    grouped = [post_id for topic in answer["topics"] for post_id in topic["post_ids"]]
    return sorted(grouped + answer["ungrouped"])


def test_without_wikipedia_there_are_topics_and_a_word_on_how_to_get_it(client):
    answer = client.post("/v1/organize", json={"posts": as_posts(TEA + RACING)}).json
    assert sorted(t["post_ids"] for t in answer["topics"]) == [["1", "2", "3"], ["4", "5", "6"]]
    (notice,) = answer["notices"]
    assert "m3 wiki download" in notice["message"]
    assert client.get("/v1/status").json["wikipedia"]["state"] == "missing"


def test_an_earlier_topic_keeps_its_id_and_label(client):
    previous = [{"id": "mine", "label": "My tea", "post_ids": ["1", "2", "3"]}]
    body = {"posts": as_posts(TEA + RACING), "previous": previous}
    topics = client.post("/v1/organize", json=body).json["topics"]
    assert ("mine", "My tea") in [(topic["id"], topic["label"]) for topic in topics]


@pytest.mark.parametrize(
    ("texts", "topic_count"),
    [
        ([], 0),
        (["One post"], 0),
        (["https://example.com/a", "https://example.com/b", "🎉🎉", "😀", ""], 0),
        (["Same words in every post"] * 5, 1),
        (["東京で大きな地震がありました"] * 3 + ["Привет"], 1),
        (["x" * 100_000], 0),
    ],
)
def test_odd_timelines_get_a_sensible_answer(client, texts, topic_count):
    posts = as_posts(texts)
    answer = client.post("/v1/organize", json={"posts": posts}).json
    assert returned_ids(answer) == [post["id"] for post in posts]
    assert len(answer["topics"]) == topic_count
    assert all(topic["label"].strip() for topic in answer["topics"])


@pytest.mark.parametrize("method", ["auto", "m3"])
@given(
    st.lists(st.tuples(ANY_TEXT, ANY_TEXT | st.sampled_from(TEA), st.none() | ANY_TEXT), max_size=8)
)
def test_any_text_is_answered_and_every_post_comes_back_once(client, method, rows):
    # Through JSON first, which joins two halves of an emoji that happen to be neighbours.
    rows = {tuple(row) for row in json.loads(json.dumps(rows))}
    posts = [{"id": i, "text": text, "context": context} for i, text, context in [*rows, *rows]]
    response = client.post("/v1/organize", json={"posts": posts, "method": method})
    if len({row[0] for row in rows}) < len(rows):
        assert response.status_code == 400
        assert "have the id" in response.json["error"]["message"]
    else:
        assert returned_ids(response.json) == sorted(row[0] for row in rows)


@given(ANY_TEXT, ANY_TEXT, st.sampled_from(["json", "csv", "html"]))
def test_any_text_can_be_a_label_a_subject_or_an_export(client, name, text, kind):
    posts = [*as_posts(TEA), {"id": "x", "text": text, "created_at": name, "url": name}]
    topics = [{"id": name, "label": name, "post_ids": ["1", "2", "3", "x", text]}]
    subjects = [{"id": name, "name": name, "hints": [text]}]
    body = {"posts": posts, "previous": topics, "topics": topics, "subjects": subjects}
    for path in ("/v1/organize", "/v1/match", "/v1/export"):
        assert client.post(path, json=body | {"format": kind}).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b"\xff\xfe\xfd", 400, "not JSON"),
        ([], 400, "Expected `object`"),
        ({}, 400, "`posts`"),
        ({"posts": [{"id": "1"}]}, 400, "`text` - at `$.posts[0]`"),
        ({"posts": [{"id": 1, "text": ""}]}, 400, "$.posts[0].id"),
        ({"posts": [], "method": "magic"}, 400, "Choose from: auto"),
        ({"posts": [], "detail": "\ud83d"}, 400, ""),
        ({"posts": [], "topic_count": 0}, 400, "topic_count"),
        ({"posts": as_posts([""] * 5001)}, 413, "5000 - at `$.posts`"),
        ({"posts": as_posts(["x" * 100_001])}, 413, "100000 - at `$.posts[0].text`"),
        pytest.param(b"[" * 100_000, 400, "nested too deeply", id="deep"),
        pytest.param(b"[" + b"[]," * 2**22, 413, "commas and brackets", id="many values"),
        pytest.param(b" " * (16 * 2**20 + 1), 413, "16 MB", id="large"),
    ],
)
def test_a_malformed_or_oversized_request_is_told_its_cause(client, body, status, cause):
    data = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post("/v1/organize", data=data)
    assert response.status_code == status
    assert cause in response.json["error"]["message"]


def test_wrong_addresses_and_verbs_get_json_too(client):
    assert client.get("/v2/health").json["error"]["code"] == "not_found"
    assert client.get("/v1/organize").json["error"]["code"] == "method_not_allowed"


def test_a_subject_matches_its_posts(client):
    body = {"subjects": [{"id": "s", "name": "Ferrari"}], "posts": as_posts(TEA + RACING)}
    matches = client.post("/v1/match", json=body).json["matches"]
    assert {(m["post_id"], m["subject_id"]) for m in matches} == {(n, "s") for n in "456"}


def test_the_sidebar_exports_in_three_formats(client):
    def export(kind):
        posts = [*as_posts([TEA[0], "=1+1"]), {"id": "3", "text": "", "context": "A card"}]
        topics = [tea | {"post_ids": ["1", "forgotten"], "subtopics": [story]}]
        return client.post("/v1/export", json={"posts": posts, "topics": topics, "format": kind})

    article = {"title": "Tea", "url": "https://wiki.example/Tea", "summary": "A hot drink."}
    tea = {"id": "t", "label": "Tea", "post_ids": ["1"], "headline": "", "wikipedia": article}
    story = {"id": "s", "label": "Oolong", "post_ids": ["1", "2"], "headline": "It is hot"}
    kept = story | {"post_ids": ["1"], "wikipedia": None, "subtopics": []}
    assert export("json").json["topics"] == [tea | {"subtopics": [kept]}]
    assert export("json").json["posts"][0]["text"] == TEA[0]
    rows = csv.DictReader(io.StringIO(export("csv").data.decode("utf-8-sig")))
    assert [(row["text"], row["topic"], row["subtopic"]) for row in rows] == [
        (TEA[0], "Tea", "Oolong"),
        ("'=1+1", "", ""),
        ("A card", "", ""),
    ]
    assert "Oolong" in export("html").text
    assert "A hot drink." in export("html").text
    assert TEA[0] in export("html").text


def test_tabs_at_once_get_only_their_own_posts(client):
    def tab(name):
        texts = [f"{text} {name}" for text in TEA] + RACING
        posts = [post | {"id": name + post["id"]} for post in as_posts(texts)]
        answer = client.post("/v1/organize", json={"posts": posts}).json
        assert returned_ids(answer) == [post["id"] for post in posts]
        assert len(answer["topics"]) == 2
        return json.dumps(answer).lower()

    names = [f"zq{letter}x" for letter in "abcdefgh"]
    with ThreadPoolExecutor(len(names)) as tabs:
        for name, answer in zip(names, tabs.map(tab, names), strict=True):
            assert [other for other in names if other in answer] == [name]


def test_a_method_of_another_kind_is_served(client, monkeypatch):
    monkeypatch.setitem(METHODS, "added", METHODS["auto"])
    assert client.post("/v1/organize", json={"posts": [], "method": "added"}).status_code == 200
