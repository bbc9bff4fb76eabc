"""The first pass: a worker turns a piece of the dump into a batch, and leaves it on disk."""

import pickle
import re
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.importing import upkeep
from m3.wikipedia.importing.articles import ParsedArticle, WikiLink, read_article
from m3.wikipedia.importing.dump import ARTICLE, CATEGORY, Page, Piece, Site
from m3.wikipedia.importing.link_priors import phrase
from m3.wikipedia.importing.stalls import Stalled, StallGuard
from m3.wikipedia.importing.wikitext import Rendering, render
from m3.wikipedia.keys import ABSENT, Keys, canonical_title, title_keys
from m3.wikipedia.qualifiers import bare_title

MENTION = np.dtype(
    [
        ("key", "u8"),
        ("target", "i4"),  # An index into the batch's targets, and later a concept.
        ("source", "i4"),  # The article that has the link; ABSENT for a name.
        ("weight", "f4"),
        ("prior", "f4"),
        ("in_prose", "?"),
    ]
)
"""A phrase used for a target: as the text of a link, or as a name such as a title."""

# For each kind of name: how many links it is worth, and the share of a title's prior it gets.
_TITLE, _REDIRECT, _OTHER_NAME, _LISTED = (2.0, 1.0), (1.0, 1.0), (0.5, 0.5), (0.1, 0.25)
_PIPED_PRIOR = 0.4
_LONGEST_LABEL = 8


@dataclass
class Batch:
    articles: list[ParsedArticle]
    targets: list[str]
    mentions: NDArray[Any]


@dataclass
class Summary:
    """What must be known of every batch before any link can be followed."""

    articles: Keys
    navigation_pages: Keys
    redirects: Keys
    redirect_targets: Keys
    hidden_categories: list[str]
    stalled_pages: int
    edited: str
    bytes_read: int


def parse_piece(piece: Piece, path: Path) -> Summary:
    with closing(StallGuard(path.with_suffix(".stalls"))) as guard:
        reader = _PageReader(piece.site, guard)
        for page in piece.pages():
            reader.read(page)
    batch = Batch(reader.articles, list(reader.targets), np.array(reader.mentions, MENTION))
    path.write_bytes(pickle.dumps(batch))
    path.with_suffix(".targets").write_bytes(title_keys(batch.targets).tobytes())
    return Summary(
        title_keys([article.title for article in reader.articles]),
        title_keys(reader.navigation_pages),
        title_keys(list(reader.redirects)),
        title_keys(list(reader.redirects.values())),
        reader.hidden_categories,
        reader.stalled_pages,
        reader.edited,
        piece.bytes_read,
    )


def target_keys(path: Path) -> Keys:
    return np.fromfile(path.with_suffix(".targets"), np.uint64).reshape(-1, 2)


def take_batch(path: Path) -> Batch:
    batch: Batch = pickle.loads(path.read_bytes())
    path.unlink()
    return batch


@dataclass
class _PageReader:
    site: Site
    guard: StallGuard
    articles: list[ParsedArticle] = field(default_factory=list)
    navigation_pages: list[str] = field(default_factory=list)
    redirects: dict[str, str] = field(default_factory=dict)
    hidden_categories: list[str] = field(default_factory=list)
    targets: dict[str, int] = field(default_factory=dict)
    mentions: list[tuple[int, int, int, float, float, bool]] = field(default_factory=list)
    stalled_pages: int = 0
    edited: str = ""

    def read(self, page: Page) -> None:
        self.edited = max(self.edited, page.edited)
        title = canonical_title(page.title)
        if page.namespace == CATEGORY and upkeep.hides_category(page.text):
            self.hidden_categories.append(title)
        elif page.namespace != ARTICLE or not title:
            return
        elif page.redirect is not None:
            self._read_redirect(title, canonical_title(page.redirect))
        elif upkeep.is_list(title):
            self.navigation_pages.append(title)
        else:
            self._read_article(title, page.text)

    def _read_redirect(self, title: str, target: str) -> None:
        if (
            not target
            or self.site.split(target)[0] != ARTICLE
            or upkeep.is_navigation_title(target)
        ):
            self.redirects[title] = title  # Like any loop, it leads to no concept.
            return
        self.redirects[title] = target
        self._add_title(title, target, _REDIRECT)
        self.targets.setdefault(target, len(self.targets))

    def _read_article(self, title: str, wikitext: str) -> None:
        try:
            with self.guard.parsing():
                rendering = render(wikitext, self.site)
                article, links = read_article(title, rendering)
        except (Stalled, RecursionError):
            self.stalled_pages += 1
            rendering = Rendering("\n".join(re.findall(r"(?m)^[^][{}<>|=*\n]+$", wikitext)))
            article, links = read_article(title, rendering)
        if upkeep.is_disambiguation(title, rendering.templates, wikitext, article.lead):
            self.navigation_pages.append(title)
            name = bare_title(title)
            for link in links:
                target = canonical_title(link.target)
                if name.lower() in target.lower() and not upkeep.is_navigation_title(target):
                    self._add_name(name, target, _LISTED)
            return
        self._add_title(title, title, _TITLE)
        for term in article.bold_terms:
            self._add_name(term, title, _OTHER_NAME)
        self._add_links(links)
        self.articles.append(article)

    def _add_title(self, title: str, target: str, kind: tuple[float, float]) -> None:
        name = bare_title(title)
        self._add_name(name, target, kind if name == title else _OTHER_NAME)

    def _add_name(self, name: str, target: str, kind: tuple[float, float]) -> None:
        key, _, prior = phrase(name, self.site.language)
        index = self.targets.setdefault(target, len(self.targets))
        self.mentions.append((key, index, ABSENT, kind[0], prior * kind[1], False))

    def _add_links(self, links: list[WikiLink]) -> None:
        source, seen = len(self.articles), set()
        for written_target, label, in_prose in links:
            target = canonical_title(written_target)
            key, length, prior = phrase(label, self.site.language)
            if not target or (key, target) in seen or upkeep.is_navigation_title(target):
                continue
            seen.add((key, target))
            if not label.lower().startswith(target.lower()):
                prior *= _PIPED_PRIOR
            index = self.targets.setdefault(target, len(self.targets))
            usable_key = key if length <= _LONGEST_LABEL else 0
            self.mentions.append((usable_key, index, source, 1.0, prior, in_prose))
