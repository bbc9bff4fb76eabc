"""What the sites write in their archives and APIs. A site is one file, and a line here."""

from collections.abc import Callable, Sequence

from m3.formats.read.sites import bluesky, mastodon, messages, meta, reddit, x, x_archive, x_tables
from m3.formats.read.sites.items import Item, Outcome
from m3.formats.record import Reading, Record

_READERS: tuple[Callable[[Item], Outcome], ...] = (
    messages.refuse,  # First, so that no other reader sees one.
    x_archive.read_entry,
    x.read_tweet,
    mastodon.read_activity,
    mastodon.read_status,
    bluesky.read_view,
    reddit.read_thing,
    meta.read_facebook,
    meta.read_threads,
    meta.read_captured,
)
TABLE_MENDERS: tuple[Callable[[Sequence[Record], Reading], None], ...] = (
    x_tables.restore_line_breaks,
    x_tables.date_by_ids,
    reddit.mend_rows,
)
"""Each knows a site's rows by what they hold, and leaves others alone."""

POST_FILES = "|".join([x_archive.FILES, mastodon.FILES, reddit.FILES, meta.FILES])
"""Nothing else in an archive is opened, so neither are its direct messages."""


def read_item(item: Item) -> Outcome:
    for read in _READERS:
        if outcome := read(item):
            return outcome
    return None
