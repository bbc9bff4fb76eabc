"""Small MediaWiki dumps, and indexes made of them by the real importer."""

import bz2
import gzip
import itertools
import random
import re
import string
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from m3.wikipedia.importing.importer import import_dumps

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11"
  xml:lang="en">
<siteinfo><dbname>samplewiki</dbname><base>https://en.wikipedia.org/wiki/Main_Page</base>
<namespaces><namespace key="0" /><namespace key="14">Category</namespace></namespaces></siteinfo>
"""


def dump_xml(pages):
    """`pages` maps titles to wikitext. "#REDIRECT [[Target]]" makes a redirect."""
    parts = [HEADER]
    for title, text in pages.items():
        target = re.match(r"#REDIRECT \[\[(.*?)\]\]", text)
        redirect = f"<redirect title={quoteattr(target[1])} />" if target else ""
        parts.append(
            f"<page><title>{escape(title)}</title><ns>{14 * title.startswith('Category:')}</ns>"
            f"{redirect}<revision><timestamp>2026-01-01T00:00:00Z</timestamp>"
            f"<text>{escape(text)}</text></revision></page>\n"
        )
    return "".join(parts) + "</mediawiki>\n"


def write_dump(path, pages):
    """Compressed if `path` ends in .bz2 or .gz."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    compress = {".bz2": bz2.compress, ".gz": gzip.compress}.get(path.suffix, bytes)
    path.write_bytes(compress(dump_xml(pages).encode()))
    return path


def import_pages(home, pages, **options):
    """Makes `pages` the Wikipedia of `home`, and returns `home`. Takes about a second."""
    import_dumps(Path(home), [write_dump(Path(home) / "sample-dump.xml", pages)], **options)
    return Path(home)


def generated_pages(count, words_each=40, seed=0):
    """Articles of made-up words, some far commoner than others, each linking to the next."""
    rng = random.Random(seed)
    vocabulary = ["".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(5 * count)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    return {
        f"Page {number}": " ".join(
            rng.choices(vocabulary, cum_weights=weights, k=rng.randint(1, 2 * words_each))
        )
        + f" [[Page {(number + 1) % count}|next]]."
        for number in range(count)
    }
