"""Wikitext to plain lines, from mwparserfromhell's tokens: its node tree costs far more."""

import html
import re
from dataclasses import dataclass, field
from typing import Any

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]

from m3.wikipedia.importing.dump import ARTICLE, CATEGORY, FILE, Site
from m3.wikipedia.importing.shortcuts import Abridged, has_markup, marked_link, unlinked
from m3.wikipedia.importing.templates import HOLE, template_text

HEADING, LIST_ITEM = "\x04", "\x05"
"""Each starts a line of its kind."""

_OTHER_WIKI = re.compile(
    r"(?:[a-z]{1,3}(?:-[a-z-]+)?|simple|(?i:wikt|wiktionary|commons|meta|species|wiki[a-z]+)):\S"
)
_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[agv]|webm)$", re.IGNORECASE)
_NOT_TEXT = {
    "table", "gallery", "imagemap", "math", "chem", "ref", "references", "timeline", "score",
    "graph", "mapframe", "syntaxhighlight", "source", "pre", "includeonly", "templatestyles",
}  # fmt: skip
# Boxes and notices stand before a paragraph, or before a list, a table or a heading.
_OUTSIDE_SENTENCES = re.compile(
    rf"^ *{HOLE}[ {HOLE}]*(?=$|['|!{{{HEADING}{LIST_ITEM}])", re.MULTILINE
)
_TEXT_OF_LONE_TAG = {"li": LIST_ITEM, "dd": LIST_ITEM, "dt": LIST_ITEM, "br": " "}


@dataclass
class Rendering:
    text: str = ""
    asides: list[str] = field(default_factory=list)
    """Infoboxes, tables and captions, of which only the links matter."""
    categories: list[str] = field(default_factory=list)
    templates: set[str] = field(default_factory=set)


def render(wikitext: str, site: Site) -> Rendering:
    return _Renderer(wikitext, site).render() if has_markup(wikitext) else Rendering(wikitext)


class _Renderer:
    def __init__(self, wikitext: str, site: Site) -> None:
        abridged = Abridged(wikitext)
        tokenizer: Any = CTokenizer()
        self._stream = iter(tokenizer.tokenize(abridged.wikitext, 0, True))
        self._restore = abridged.restore
        self._site = site
        self._result = Rendering()

    def render(self) -> Rendering:
        text = self._read()[0]
        self._result.text = _OUTSIDE_SENTENCES.sub("", text) if HOLE in text else text
        return self._result

    def _read(self) -> tuple[str, type | None]:
        """The text up to the next separator or closer at this depth, and which that is."""
        parts = []
        for token in self._stream:
            kind = type(token)
            if kind is tokens.Text:
                parts.append(self._restore(token["text"]))
            elif read_node := _NODES.get(kind):
                parts.append(read_node(self))
            else:
                return "".join(parts), kind
        return "".join(parts), None

    def _read_until(self, *closers: type) -> tuple[list[str], type | None]:
        parts = []
        while True:
            text, end = self._read()
            parts.append(text)
            if end in closers or end is None:
                return parts, end

    def _link(self) -> str:
        parts, _ = self._read_until(tokens.WikilinkClose)
        target = parts[0].replace(HOLE, "").strip().removeprefix(":")
        label = parts[-1] if len(parts) > 1 and parts[-1].strip(HOLE) else target
        if ":" in target:
            namespace, name = self._site.split(target)
            if _FILE.search(target):  # The dump's header leaves out a namespace's other names.
                namespace = FILE
            if namespace != ARTICLE or _OTHER_WIKI.match(target):
                shown = parts[0].lstrip().startswith(":")
                if namespace == CATEGORY and not shown:
                    self._result.categories.append(name)
                elif shown or (len(parts) > 1 and namespace != FILE):
                    return label
                self._result.asides.append(label)
                return ""
        return marked_link(unlinked(target), unlinked(label))

    def _template(self) -> str:
        name, end = self._read()
        name = name.strip().lower().replace("_", " ")
        self._result.templates.add(name)
        unnamed = []
        while end is tokens.TemplateParamSeparator:
            value, end = self._read()
            if end is tokens.TemplateParamEquals:
                value, end = self._read()
            else:
                unnamed.append(value.strip())
            if "\x01" in value:
                self._result.asides.append(value)
        return template_text(name, unnamed)

    def _tag(self) -> str:
        opening, end = self._read_until(tokens.TagCloseOpen, tokens.TagCloseSelfclose)
        name = opening[0].strip().lower()
        if end is tokens.TagCloseSelfclose:
            return _TEXT_OF_LONE_TAG.get(name, "")
        content = self._read_until(tokens.TagCloseClose)[0][0]
        if name in _NOT_TEXT:
            self._result.asides.append(content)
            return ""
        return content

    def _external_link(self) -> str:
        return "".join(self._read_until(tokens.ExternalLinkClose)[0][1:])

    def _heading(self) -> str:
        return HEADING + self._read()[0]

    def _entity(self) -> str:
        parts, _ = self._read_until(tokens.HTMLEntityEnd)
        return html.unescape(f"&{'#x'[: len(parts) - 1]}{parts[-1]};")

    def _nothing(self) -> str:
        self._read_until(tokens.CommentEnd, tokens.ArgumentClose)
        return ""


_NODES = {
    tokens.WikilinkOpen: _Renderer._link,
    tokens.TemplateOpen: _Renderer._template,
    tokens.TagOpenOpen: _Renderer._tag,
    tokens.ExternalLinkOpen: _Renderer._external_link,
    tokens.HeadingStart: _Renderer._heading,
    tokens.HTMLEntityStart: _Renderer._entity,
    tokens.CommentStart: _Renderer._nothing,
    tokens.ArgumentOpen: _Renderer._nothing,
}
