import pytest

from m3.wikipedia.qualifiers import bare_title, title_head


@pytest.mark.parametrize(
    ("title", "bare", "head"),
    [
        ("Sam Smith (singer)", "Sam Smith", "Sam Smith"),
        ("Paris, Texas (film)", "Paris, Texas", "Paris"),
        ("Exodus (Part One) (song)", "Exodus (Part One)", "Exodus"),
        ("(500) Days of Summer", "(500) Days of Summer", "(500) Days of Summer"),
    ],
)
def test_a_title_loses_its_qualifier(title, bare, head):
    assert (bare_title(title), title_head(title)) == (bare, head)
