import pytest

from m3_server.http.app import create_app
from m3_server.service.engine import Engine

TOKEN = "the-token"


@pytest.fixture(scope="session")
def backend_app(tmp_path_factory):
    """The real app, with no Wikipedia."""
    return create_app(Engine(tmp_path_factory.mktemp("home")), lambda: TOKEN)


@pytest.fixture(scope="session")
def client(backend_app):
    client = backend_app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return client
