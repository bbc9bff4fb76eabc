import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("scripts/**/*.md")])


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
    routes = zip(["organize", "match", "export"], examples("api.md", "json"), strict=True)
    organized, matched, exported = (
        client.post(f"/v1/{route}", json=json.loads(body)) for route, body in routes
    )
    assert organized.json["topics"]
    assert matched.json["matches"]
    assert (exported.status_code, "tea" in exported.text) == (200, True)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link
