import numpy as np
import pytest
from scripts.training.practice import read_practice_feeds

from m3.auto.reading.sentences import STORY, Encoder
from m3.auto.reading.tokens import Vocabulary, model_folder
from m3.auto.weights.judge import Judge
from m3.base.home import downloads_folder

NO_TORCH = "Training needs PyTorch, which only those who train install"


def test_every_practice_story_lies_within_a_subject():
    feeds = read_practice_feeds()
    assert feeds
    for feed in feeds:
        subjects = [set(row.post_ids) for row in feed.rows if row.level == "subject"]
        assert set().union(*subjects) == {post.id for post in feed.posts}
        assert all(any(set(row.post_ids) <= own for own in subjects) for row in feed.rows)


def test_a_small_network_learns_a_rule_and_is_read_back(tmp_path):
    pytest.importorskip("torch", reason=NO_TORCH)
    from scripts.training.fitting import examples, fit

    one, other = np.random.default_rng(0).normal(50, 10, (2, 2000))
    taught = examples({"one": one, "other": other}, one > other)
    fit([taught], hidden=(16,), steps=300).save(tmp_path / "tiny.npz")
    chances = Judge.load(tmp_path / "tiny.npz")({"other": [40, 60], "one": 50})
    assert chances[0, 0] > 0.9 > 0.1 > chances[1, 0]


def test_a_taught_encoder_is_exported_with_its_vectors(tmp_path):
    torch = pytest.importorskip("torch", reason=NO_TORCH)
    from scripts.training.export import export
    from scripts.training.student import Student
    from scripts.training.teaching import taught

    published = model_folder(downloads_folder(tmp_path))
    vocabulary, student = Vocabulary(published), Student(published)
    untaught = student.layers[0].up.weight.clone()
    sentences = ["Floods close the roads of Valencia", "瓦伦西亚洪水", "Chess"]
    with torch.compiler.set_stance("force_eager"):
        student.load_state_dict(taught(published, read_practice_feeds()[:1]))
        expected = student.story(student([*map(vocabulary.tokens, sentences)])).detach().numpy()
    assert not untaught.equal(student.layers[0].up.weight)
    export(student, tmp_path / "tiny.onnx")
    found = Encoder(vocabulary, tmp_path / "tiny.onnx").encode(sentences)
    for vectors, own in zip(found, expected, strict=True):
        assert vectors[STORY] @ own > 0.9 * np.linalg.norm(own)
