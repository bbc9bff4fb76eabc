"""Spares the tokenizer what needs no parsing, which is most of an article."""

import re

# XML cannot hold control characters, so they are free to mark what the text was.
LINK = re.compile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03([a-z]*)")
"""Target, label, and the letters that trail it."""
_HIDDEN = "\x07"

_HAS_MARKUP = re.compile(r"\[\[|\{[{|]|[<&]|\[(?:http|//)|^[=*#:;]", re.MULTILINE)
# These are half of a real article's markup, and none of its text.
_COMMENTS_AND_REFERENCES = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|ref\b[^<>]*/>|ref\b[^<>]*>[^<]*+(?:<(?!/?ref\b)[^<]*+)*+</ref\s*>)",
    re.DOTALL | re.IGNORECASE,
)
_SIMPLE_LINK = re.compile(r"\[\[([^][{}<>|&=:\n]+)(?:\|([^][{}<>|&=\n]+))?\]\]")
_TAGS = (
    "abbr|b|bdi|big|blockquote|br|caption|ce|center|chem|cite|code|d[dlt]|del|dfn|div|em|font"
    "|gallery|graph|h[1-6r]|hiero|i|imagemap|includeonly|indicator|inputbox|ins|kbd|li|mapframe"
    "|maplink|mark|math|noinclude|nowiki|ol|onlyinclude|p|poem|pre|q|ref|references|ruby|r[bpt]|s"
    "|samp|score|section|small|source|span|strike|strong|su[bp]|syntaxhighlight|table|t[dhrt]"
    "|templatestyles|time|timeline|u|ul|var|wbr"
)
# Long runs of words. And a "<" that MediaWiki shows as it is, whereas the tokenizer would search
# the rest of the page for a closing tag.
_PLAIN = re.compile(rf"( [^][{{}}<>|&=/\n]{{30,}} |<(?!/?(?i:{_TAGS})[\s/>]))")


def has_markup(wikitext: str) -> bool:
    return bool(_HAS_MARKUP.search(wikitext))


def marked_link(target: str, label: str) -> str:
    return f"\x01{target}\x02{label}\x03"


def unlinked(text: str) -> str:
    if "\x01" not in text:
        return text
    return LINK.sub(lambda link: link[2] + link[3], text)


class Abridged:
    """Wikitext with its simple links already read, and its plain parts hidden."""

    def __init__(self, wikitext: str) -> None:
        wikitext = _COMMENTS_AND_REFERENCES.sub("", wikitext)
        wikitext = _SIMPLE_LINK.sub(lambda link: marked_link(link[1], link[2] or link[1]), wikitext)
        parts = _PLAIN.split(wikitext)
        self.wikitext = _HIDDEN.join(parts[::2])
        self._hidden = iter(parts[1::2])

    def restore(self, text: str) -> str:
        """Call it on each of the tokenizer's texts, in order."""
        if _HIDDEN not in text:
            return text
        first, *rest = text.split(_HIDDEN)
        return first + "".join([next(self._hidden) + part for part in rest])
