import pytest
from paper_samples import import_wikipedia

from m3 import Organizer
from m3.base.corpus import Corpus
from m3.text.cleaning import clean


@pytest.fixture(scope="session")
def organizer(tmp_path_factory):
    return Organizer.load(import_wikipedia(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def organizer_without_wikipedia(tmp_path_factory):
    return Organizer.load(tmp_path_factory.mktemp("home"))


@pytest.fixture
def resources(organizer):
    return organizer.resources


@pytest.fixture
def store(resources):
    return resources.wikipedia.store


@pytest.fixture
def corpus_of(resources):
    return lambda *texts: Corpus(resources, [clean(text) for text in texts])
