"""HTML and entities as the text that a reader saw."""

import html
import re
from html.parser import HTMLParser

# Only with the semicolon: "?a=1&copy=2" in an address holds no entity.
_ENTITY = re.compile(r"&#?\w{1,32};")
# A post may be about markup ("a <div> in a <p>"), so a tag alone does not make it HTML.
_WRITTEN_AS_HTML = re.compile(
    r"""\A<(p|div)\b.*</\w+>\Z|<a [^<>]{0,200}href=["']https?:|\S<br ?/?>""",
    re.IGNORECASE | re.DOTALL,
)
_BLOCKS = frozenset({"p", "div", "li", "blockquote", "pre", "h1", "h2", "h3", "h4", "tr"})


def readable(text: str) -> str:
    """For text whose source does not say whether it is HTML."""
    if "<" in text and _WRITTEN_AS_HTML.search(text):
        return from_html(text)
    return without_entities(text)


def without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def from_html(markup: str) -> str:
    collector = _TextCollector()
    collector.feed(markup.replace("<![", "&lt;!["))  # A stray one stops Python's parser.
    collector.close()
    return re.sub(r"\n{3,}", "\n\n", "".join(collector.pieces)).strip()


class _TextCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
