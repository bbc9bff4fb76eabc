from contextlib import closing

from backends import TEA, wait_for

from m3 import M3Error
from m3.auto.reading import sentences
from m3_server.service.engine import Engine


def test_a_model_that_failed_is_ready_only_once_a_request_has_loaded_it(tmp_path, monkeypatch):
    def offline(*_):
        raise M3Error("The model could not be fetched.")

    with closing(Engine(tmp_path)) as engine:
        with monkeypatch.context() as patch:
            patch.setattr(sentences, "Encoder", offline)
            engine.start()
            wait_for(lambda: engine.model_status()["state"] == "failed")
        for posts, state in ([], "failed"), (TEA, "ready"):
            engine.explained(engine.organizer().organize(posts))
            assert engine.model_status()["state"] == state
