import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert found
    return found


def test_the_library_examples_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("M3_HOME", str(tmp_path))
    exec("\n".join(examples("library.md", "python")), {})
    assert "Monza" in (tmp_path / "report.html").read_text()


def test_the_api_examples_are_answered(client):
    for route, body in zip(
        ["organize", "match", "export"], examples("api.md", "json"), strict=True
    ):
        assert client.post(f"/v1/{route}", json=json.loads(body)).status_code == 200
