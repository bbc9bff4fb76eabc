import pytest

from m3.base.errors import InputError
from m3.wikipedia.search.choice import EMBEDDED, USUAL, SearchChoice
from m3.wikipedia.search.solr.connection import Address


@pytest.mark.parametrize(
    ("url", "base", "collection", "remote_host"),
    [
        ("http://localhost:8983", "http://localhost:8983/solr", "m3", None),
        ("http://127.0.0.1:8983/solr/#/", "http://127.0.0.1:8983/solr", "m3", None),
        ("http://[::1]/solr/wiki/", "http://[::1]/solr", "wiki", None),
        ("https://u:p@a.example/search/solr", "https://a.example/search/solr", "m3", "a.example"),
        ("http://localhost@a.example/solr", "http://a.example/solr", "m3", "a.example"),
    ],
)
def test_parse(url, base, collection, remote_host):
    address = Address.parse(url)
    assert (address.base, address.collection) == (base, collection)
    assert address.remote_host == remote_host


@pytest.mark.parametrize("url", ["localhost:8983", "ftp://a.example", "http://a:b", "http://"])
def test_bad_urls(url):
    with pytest.raises(InputError, match="looks like"):
        Address.parse(url)


def test_the_environment_gives_way_to_options(monkeypatch):
    monkeypatch.setenv("M3_SOLR_URL", "http://localhost:1/solr")
    monkeypatch.setenv("M3_SOLR_USER", "reader")
    monkeypatch.setenv("M3_SOLR_PASSWORD", "secret")
    assert USUAL.address().credentials == ("reader", "secret")
    assert "secret" not in repr(USUAL.address())
    assert EMBEDDED.address() is None
    with pytest.raises(InputError, match="not both"):
        SearchChoice(True, "http://localhost:1").address()
