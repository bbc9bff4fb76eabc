"""When posts were written, from dates in whatever form a file has them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from dateutil import parser

_SHORT_DATE = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}\b")
_EPOCH = re.compile(r"(\d{9,10})(\d{3}){0,3}(\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"[3-6]\d{4}(\.\d+)?")
_SPREADSHEET_1970 = 25569
_X_FORMAT = "%a %b %d %H:%M:%S %z %Y"
_NO_DATE = datetime(1, 1, 1)
_YEARS = range(1970, 2200)


def parse_dates(written: Sequence[str]) -> tuple[list[int | None], str | None]:
    """Seconds since 1970, reading a time with no zone as UTC, and a word on those left unread."""
    short = [match for text in written if (match := _SHORT_DATE.match(text))]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in short)
    month_first = any(int(match[3]) > 12 for match in short)
    ambiguous = {match.string for match in short if day_first == month_first}
    seconds = {text: _seconds(text, day_first) for text in set(written) - ambiguous if text}
    caveats = []
    if ambiguous:
        caveats.append(
            f"Dates such as {short[0][0]} could begin with the day or the month, so they are "
            "left out. Write them as 2024-12-31."
        )
    if unread := [text for text in written if text in seconds and seconds[text] is None]:
        caveats.append(
            f"Dates that could not be read: {len(unread):,}, such as {unread[0][:40]!r}."
        )
    return [seconds.get(text) for text in written], " ".join(caveats) or None


def _seconds(text: str, day_first: bool) -> int | None:
    if epoch := _EPOCH.fullmatch(text):
        return int(epoch[1])
    if _SPREADSHEET_DAY.fullmatch(text):
        return round((float(text) - _SPREADSHEET_1970) * 86400)
    try:
        moment = _moment(text, day_first and bool(_SHORT_DATE.match(text)))
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return int(moment.timestamp()) if moment.year in _YEARS else None
    except (ValueError, ArithmeticError):
        return None


def _moment(text: str, day_first: bool) -> datetime:
    # The two forms that sites write come first, being far quicker to read.
    try:
        return (
            datetime.strptime(text, _X_FORMAT) if "+0000 " in text else datetime.fromisoformat(text)
        )
    except ValueError:
        return parser.parse(
            text[:80], default=_NO_DATE, dayfirst=day_first, tzinfos=lambda _, offset: offset
        )
