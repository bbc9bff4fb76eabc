from m3 import Post

KERALA = [
    "Floods in Kerala have forced thousands of families from their homes",
    "Rescue boats reach flooded villages near Kochi, Kerala",
    "Kerala flood waters are still rising, and roads are closed",
    "Please give what you can to the flood victims in Kerala",
]
EARTHQUAKE_IN_SPANISH = [
    "Fuerte sismo de magnitud 7,1 sacude Ecuador esta madrugada",
    "Terremoto en Ecuador deja varios edificios dañados",
    "Se registran nuevas réplicas tras el sismo en Ecuador",
    "Descartan alerta de tsunami por el terremoto en Ecuador",
    "Ecuador: suben a doce los heridos por el sismo",
]


def test_a_happening_among_other_posts_is_named_by_place_and_kind(bare_organizer, feed):
    floods = [Post(f"flood-{number}", text) for number, text in enumerate(KERALA)]
    others = [post for post in feed if not post.id.startswith(("weather", "misc"))]
    topics = {t.label: t.post_ids for t in bare_organizer.organize(others + floods).topics}
    assert topics["Kerala floods"] == [post.id for post in floods]


def test_a_happening_told_in_another_language_gets_an_english_name(bare_organizer):
    [topic] = bare_organizer.organize(EARTHQUAKE_IN_SPANISH).topics
    assert topic.label == "Ecuador earthquake"


def test_a_place_alone_does_not_name_its_happening(bare_organizer):
    [topic] = bare_organizer.organize(KERALA).topics
    assert topic.label == "Kerala floods"


def test_one_storm_on_two_coasts_stays_one_topic(bare_organizer):
    posts = [
        f"Storm Isaias {news} {place}"
        for place, items in {
            "Jamaica": ["floods homes in", "cuts power across", "closes the airports of"],
            "Maine": ["brings down trees in", "nears the coast of", "cancels ferries in"],
        }.items()
        for news in items
    ]
    [topic] = bare_organizer.organize(posts).topics
    assert len(topic.post_ids) == len(posts)
