"""From named cells to posts, for tables and for JSON that is no site's."""

from m3.base.errors import InputError
from m3.formats.read.cells import URL, has_value
from m3.formats.read.columns import SURE_TEXT_NAMES, find_roles, no_text_column, plain_name
from m3.formats.read.markup import readable
from m3.formats.read.sites import TABLE_MENDERS, messages
from m3.formats.read.text_columns import TextColumns, choose_text
from m3.formats.record import Options, Reading, Record


class Row(Record):
    """A record that has only its cells so far. What they mean shows when all rows are in."""


def fill_rows(rows: list[Row], options: Options, reading: Reading, *, among_posts: bool) -> None:
    """Among a site's posts, items that have no text are only counted."""
    names = tuple(dict.fromkeys(name for row in rows for name in row.cells))
    if messages.are_of_messages(names):
        raise InputError(messages.REFUSAL)
    if not (columns := _text_columns(names, rows, options, reading)):
        if among_posts:
            return
        raise no_text_column(names, options.text_column)
    stand_ins = [name for name in columns.rivals if plain_name(name) in SURE_TEXT_NAMES]
    for row in rows:
        roles = find_roles(tuple(row.cells), options.text_column)
        if columns.body in row.cells:
            bodies = [columns.body, *stand_ins]
        else:  # Objects of JSON need not agree on a name.
            bodies = [roles.get("text", "")]
        body = next(filter(None, (_value(row, name) for name in bodies)), "")
        title = _value(row, columns.title)
        text = body if body.startswith(title) else f"{title}\n{body}".strip()
        row.text = readable(text) if text else None
        row.id = _value(row, roles.get("id"))
        row.author = _value(row, roles.get("author"))
        row.context = _value(row, roles.get("context"))
        row.created_at = _value(row, roles.get("created_at"))
        row.url = _value(row, roles.get("url"))
        row.reply_to = _value(row, roles.get("reply_to"))
        if row.id.isdecimal():  # pandas writes 12 as 12.0 in a column with gaps.
            row.reply_to = row.reply_to.removesuffix(".0")
        row.links = tuple(URL.findall(_value(row, roles.get("links"))))
    for mend in TABLE_MENDERS:
        mend(rows, reading)


def _value(row: Row, name: str | None) -> str:
    cell = row.cells.get(name, "") if name else ""
    return cell.strip() if cell and has_value(cell) else ""


def _text_columns(
    names: tuple[str, ...], rows: list[Row], options: Options, reading: Reading
) -> TextColumns | None:
    if options.text_column:
        name = find_roles(names, options.text_column).get("text")
        return TextColumns(name) if name else None
    columns = choose_text(names, [row.cells for row in rows])
    if columns and (
        columns.title or columns.rivals or "text" not in find_roles((columns.body,), None)
    ):
        taken = " and ".join(map(repr, filter(None, [columns.title, columns.body])))
        left = [name for name in columns.rivals if plain_name(name) not in SURE_TEXT_NAMES]
        stand_ins = [name for name in columns.rivals if name not in left]
        reading.note(
            f"The text is taken from {taken}"
            + "".join(f" or else {name!r}" for name in stand_ins)
            + (f", not {' or '.join(map(repr, left[:5]))}" if left else "")
            + ". Change that with --text-column."
        )
    return columns
