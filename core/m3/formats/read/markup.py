"""HTML and entities as the text that a reader saw."""

import html
import re
from html.parser import HTMLParser

# Only with the semicolon: "?a=1&copy=2" in an address holds no entity.
_ENTITY = re.compile(r"&#?\w{1,32};")
# A post may be about markup ("a <div> in a <p>"), so a tag alone does not make it HTML.
_WRITTEN_AS_HTML = re.compile(r"<(p|div)\b.*</\w+>", re.IGNORECASE | re.DOTALL)
_MARKED_UP = re.compile(
    r"""<a [^<>]{0,200}href=["']https?:|\S<br ?/?>|<br ?/?>\w|\A<(\w+)>[^<]*</\1>\Z""",
    re.IGNORECASE,
)
_COLOUR_OR_PADDING = re.compile(r"\x1b\[[\d;]*[mK]|\x00")
_INLINE_PAIR = re.compile(r"<(a|b|i|em|strong|span)\b[^<>]*>([^<]*)</\1>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ANCHOR = re.compile(r"<a\s[^<>]*>")
_HREF = re.compile(r'href="(https?://[^"]+)"')
_BLOCKS = frozenset({"p", "div", "li", "blockquote", "pre", "h1", "h2", "h3", "h4", "tr"})


def readable(text: str) -> str:
    """For text whose source does not say whether it is HTML."""
    text = _COLOUR_OR_PADDING.sub("", text)
    if "<" in text and _WRITTEN_AS_HTML.fullmatch(text):
        return from_html(text)
    if "<" in text and _MARKED_UP.search(text):
        for _ in range(3):  # A link may hold a span that holds bold words.
            text = _INLINE_PAIR.sub(r"\2", _BREAK.sub("\n", text))
    return without_entities(text)


def links_in(markup: str) -> tuple[str, ...]:
    """Mastodon's hashtags and mentions are links too, of the class "mention"."""
    found = (_HREF.search(anchor) for anchor in _ANCHOR.findall(markup))
    shared = (href[1] for href in found if href and not _is_tag_or_mention(href))
    return tuple(dict.fromkeys(map(without_entities, shared)))


def _is_tag_or_mention(href: re.Match[str]) -> bool:
    attributes = href.string.replace(href[0], "")
    return "mention" in attributes or "tag" in attributes


def without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def from_html(markup: str) -> str:
    if not markup:
        return ""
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
