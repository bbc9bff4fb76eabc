"""The few templates whose words are part of a sentence. Others leave a hole, or nothing."""

import calendar
import re

UNREADABLE = "\x06"
"""Stands where a pronunciation was, so that the words around it can go too."""
HOLE = "\x08"
"""Stands where an unknown template was, which may have been words of a sentence."""

_FIXED = {
    "'": "’", "'s": "’s", "nbsp": " ", "ndash": "–", "mdash": "—", "snd": " – ", "spnd": " – ",
    "spaced ndash": " – ", "sndash": " – ", "!": "|", "=": "=",
}  # fmt: skip
_FIRST_ARGUMENT = {
    "nowrap", "nobr", "small", "big", "nihongo", "ill", "interlanguage link", "abbr", "em", "sc",
    "smallcaps", "strong", "math", "mvar", "var", "val", "sic", "not a typo", "proper name", "lien",
    "japonais", "仮リンク",
}  # fmt: skip
_LAST_ARGUMENT = {"lang", "transl", "transliteration", "langue"}
_ALL_ARGUMENTS = {
    "unité", "nombre", "nb", "date", "date-", "date de naissance", "date de décès", "unidad",
}  # fmt: skip
# Footnotes, and editors' doubts. A sentence is whole without them.
_REMARK = re.compile(
    r"fact|cn|r[pn]?|wh(en|o|y|ich|ere)\??|#tag:ref|,|.*( needed|[ -]inline)"
    r"|(sfn|efn|harv|r[eé]f|note|cite|citation |clarif|dubious|anchor).*"
)
_PREFIXED = {
    "as of": "As of", "circa": "c.", "c.": "c.", "us$": "US$", "hms": "HMS", "uss": "USS",
    "sms": "SMS", "hmas": "HMAS", "ss": "SS", "rms": "RMS",
}  # fmt: skip
_SUFFIXED = {"s-": "e siècle", "siècle": "e siècle"}
_UNREADABLE = ("ipa", "respell", "audio", "pron", "lang-", "langx", "zh", "oldstyledate")
_DATES = ("birth date", "death date", "start date", "end date")
_RANGES = {"-", "–", "to", "and", "or", "by", "x"}


def template_text(name: str, arguments: list[str]) -> str:
    """`name` is in lower case, and `arguments` are the unnamed ones."""
    if name in _FIXED:
        return _FIXED[name]
    if name.startswith("formatnum:"):
        return name.partition(":")[2]
    if name.startswith(_UNREADABLE):
        return UNREADABLE
    if _REMARK.fullmatch(name):
        return ""
    if not arguments:
        return HOLE
    if name in _ALL_ARGUMENTS:
        return " ".join(filter(None, arguments[:3]))
    if name in _FIRST_ARGUMENT:
        return arguments[0]
    if name in _LAST_ARGUMENT:
        return arguments[-1]
    if name in _SUFFIXED:
        return arguments[0] + _SUFFIXED[name]
    if name in _PREFIXED:
        return f"{_PREFIXED[name]} {arguments[0]}"
    if name in ("convert", "cvt"):
        is_range = len(arguments) > 3 and arguments[1] in _RANGES
        return " ".join(arguments[: 4 if is_range else 2])
    if name.startswith(_DATES):
        return _date(*arguments[:3])
    return HOLE


def _date(year: str, month: str = "", day: str = "") -> str:
    known = month.isdecimal() and len(month) <= 2 and int(month) <= 12
    return f"{day.lstrip('0')} {calendar.month_name[int(month)] if known else month} {year}".strip()
