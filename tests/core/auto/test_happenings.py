import pytest

from m3 import Post

FLOODS = {
    "Kerala": [
        "Floods in Kerala have forced thousands of families from their homes",
        "Rescue boats reach flooded villages near Kochi, Kerala",
        "Kerala flood waters are still rising, and roads are closed",
        "Please give what you can to the flood victims in Kerala",
    ],
    "Bavaria": [
        "Floods in Bavaria have forced whole towns to evacuate",
        "Rescue crews reach flooded streets in Munich, Bavaria",
        "Flood waters keep rising across Bavaria, and railways are shut",
        "Donations are needed for the flood victims in Bavaria",
    ],
}
EARTHQUAKE_IN_SPANISH = [
    "Fuerte sismo de magnitud 7,1 sacude Ecuador esta madrugada",
    "Terremoto en Ecuador deja varios edificios dañados",
    "Se registran nuevas réplicas tras el sismo en Ecuador",
    "Descartan alerta de tsunami por el terremoto en Ecuador",
    "Ecuador: suben a doce los heridos por el sismo",
]


@pytest.mark.parametrize("which", ["organizer", "bare_organizer"])
def test_two_floods_are_two_topics_named_by_place(request, which, feed):
    floods = [Post(f"{place}-{n}", t) for place, ts in FLOODS.items() for n, t in enumerate(ts)]
    others = [post for post in feed if not post.id.startswith(("weather", "misc"))]
    topics = {
        t.label: t.post_ids for t in request.getfixturevalue(which).organize(others + floods).topics
    }
    for place in FLOODS:
        assert topics[f"{place} floods"] == [f"{place}-{number}" for number in range(4)]


def test_a_happening_told_in_another_language_gets_an_english_name(bare_organizer):
    [topic] = bare_organizer.organize(EARTHQUAKE_IN_SPANISH).topics
    assert topic.label == "Ecuador earthquake"


def test_a_place_alone_does_not_name_its_happening(bare_organizer):
    [topic] = bare_organizer.organize(FLOODS["Kerala"]).topics
    assert "Kerala" not in [topic.label, *topic.other_labels]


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
