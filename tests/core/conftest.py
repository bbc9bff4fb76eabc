import json

import pytest
from e2e.wikipedia import PAGES
from paper_samples import import_wikipedia
from small_wikipedia import import_pages

from m3 import Organizer, Post
from m3_server.demo.sample_feed import PAGE


@pytest.fixture(scope="session")
def wikipedia_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    import_pages(home, PAGES)
    return home


@pytest.fixture(scope="session")
def organizer(wikipedia_home):
    return Organizer.load(wikipedia_home)


@pytest.fixture(scope="session")
def bare_organizer(tmp_path_factory):
    return Organizer.load(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def paper_organizer(tmp_path_factory):
    return Organizer.load(import_wikipedia(tmp_path_factory.mktemp("home")))


@pytest.fixture
def resources(organizer):
    return organizer.resources


@pytest.fixture
def store(resources):
    return resources.wikipedia.store


@pytest.fixture(scope="session")
def feed():
    """The demo's posts. An id starts with its post's subject."""
    subjects = json.loads((PAGE / "posts.json").read_text("utf-8"))
    return [
        Post(f"{subject}-{number}", text)
        for subject, texts in subjects.items()
        for number, text in enumerate(texts)
    ]
