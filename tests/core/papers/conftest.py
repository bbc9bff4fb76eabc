import pytest

from m3.base.corpus import Corpus
from m3.text.cleaning import clean


@pytest.fixture(scope="session")
def organizer(paper_organizer):
    return paper_organizer


@pytest.fixture
def corpus_of(resources):
    return lambda *texts: Corpus(resources, [clean(text) for text in texts])
