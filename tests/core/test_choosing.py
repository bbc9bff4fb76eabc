from m3.choosing import name_key


def test_a_sign_that_ends_a_word_tells_names_apart():
    assert len({name_key(name) for name in ("C", "C++", "C#")}) == 3
    assert name_key("Floods+storms") == name_key("#storm flood")
