"""X's posts as scrapers and twarc-csv put them in tables."""

from collections.abc import Sequence

from m3.formats.read.sites.x import address_of, time_in_id
from m3.formats.record import Reading, Record


def restore_line_breaks(records: Sequence[Record], reading: Reading) -> None:
    """A post may be about "\\n", so that alone does not show that line breaks were escaped."""
    cells = [cell for record in records for cell in record.cells.values()]
    escaped = [cell for cell in cells if "\\n" in cell]
    if len(escaped) <= sum("\n" in cell for cell in cells):
        return
    by_twarc = {"conversation_id", "author_id"} <= records[0].cells.keys()
    if by_twarc or any("\\n\\n" in cell for cell in escaped):
        reading.note("In this file, \\n is read as a line break.")
        for record in records:
            if record.text and "\n" not in record.text:
                record.text = record.text.replace("\\n", "\n")


def date_by_ids(records: Sequence[Record], reading: Reading) -> None:
    """Other sites have ids as long, but only X's posts are full of t.co."""
    if any(record.created_at for record in records):
        return
    if sum("//t.co/" in (record.text or "") for record in records) * 20 < len(records):
        return
    timed = [record for record in records if len(record.id) >= 18 and time_in_id(record.id)]
    if len(timed) * 2 > len(records):
        reading.note("The file has no dates, so they are taken from its ids, which look like X's.")
        for record in timed:
            record.created_at = time_in_id(record.id)
            if not record.id.endswith("000"):  # A spreadsheet has rounded such an id.
                record.url = record.url or address_of(record.id)
