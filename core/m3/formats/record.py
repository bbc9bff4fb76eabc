"""What a file holds once it is read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from m3.base.errors import InputError
from m3.base.model import Post
from m3.formats.read.columns import plain_name


@dataclass(slots=True)
class Record:
    """A row of a table, or a post of a site."""

    text: str | None
    """None for a row without text, which is no post but keeps its place in a table we write."""
    id: str = ""
    author: str = ""
    context: str = ""
    created_at: str = ""
    url: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """The user's own columns, as they were written."""
    links: tuple[str, ...] = ()
    """The addresses that it shares."""
    reply_to: str = ""
    """The id of the post that it answers."""
    origin: Literal["own", "like", ""] = ""
    """In an account's export: whether its owner posted this or liked it. Empty elsewhere."""

    def as_post(self) -> Post:
        return Post(
            self.id,
            self.text or "",
            self.author or None,
            self.context or None,
            self.links,
            self.reply_to or None,
        )

    def standard_cells(self) -> dict[str, str]:
        """The columns of a post that came from no table."""
        return {
            "id": self.id,
            "created_at": self.created_at,
            "author": self.author,
            "text": self.text or "",
            "url": self.url,
        } | ({"origin": self.origin} if self.origin else {})


@dataclass
class Reading:
    records: list[Record] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many items gave no post, by reason."""
    notes: list[str] = field(default_factory=list)
    """Choices made in reading that the user may want to change."""

    @property
    def post_records(self) -> list[Record]:
        return [record for record in self.records if record.text is not None]

    @property
    def posts(self) -> list[Post]:
        return [record.as_post() for record in self.post_records]

    def column_names(self) -> list[str]:
        return list(dict.fromkeys(name for record in self.records for name in record.cells))

    def column(self, name: str) -> list[str]:
        """One value for each post. The name may be in any letter case."""
        names = self.column_names()
        spellings = [other for other in names if plain_name(other) == plain_name(name)]
        if not spellings:
            raise InputError(f"There is no column {name!r}. The columns are: {', '.join(names)}.")
        return [
            next((record.cells[s].strip() for s in spellings if s in record.cells), "")
            for record in self.post_records
        ]

    def describe_skipped(self) -> str:
        """Empty if nothing was skipped."""
        counts = [
            f"{count:,} {'item' if count == 1 else 'items'} {reason}"
            for reason, count in self.skipped.most_common()
        ]
        return f"Skipped {'; '.join(counts)}." if counts else ""

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)


@dataclass(frozen=True, slots=True)
class Options:
    text_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
