"""Tells pages and categories that serve Wikipedia's upkeep from those about a subject."""

import re
from collections.abc import Iterable

_DISAMBIGUATION = (
    "disambiguation|disambigua|begriffsklärung|homonymie|desambiguación|desambiguação|пояснение"
)
_DISAMBIGUATION_TITLE = re.compile(rf"\((?:{_DISAMBIGUATION})\)$", re.IGNORECASE)
_DISAMBIGUATION_TEMPLATE = re.compile(
    rf"(?!italic ).* disambiguation|{_DISAMBIGUATION}|dis|disamb|disambig|dab|hndis|geodis"
    r"|numberdis|mathdab|set index(?: article)?|sia|ship ?index|(?:disambiguation|hndis).cleanup"
)
_DISAMBIGUATION_OPENING = re.compile(
    r"[^.]{0,150}\b(?:(?:may|can|could|might) (?:also )?(?:refer to\b|(?:mean|be|stand for) ?:)"
    r"|refers? to ?:)"
)
_LIST_TITLE = re.compile(
    r"(?:Lists?|Outline|Glossary) of |Index of .* articles$|Liste (?:de[rs]?|von) |Lista d[ei] "
)
_HIDDEN = re.compile(
    r"__HIDDENCAT__|\{\{\s*(?:hidden ?cat|(?:tracking|maintenance|monthly clean-?up) cat)",
    re.IGNORECASE,
)
_MAINTENANCE = re.compile(
    r"^(?:All )?(?:Wikipedia |[\w-]+ )?(?:[Aa]rticles|[Pp]ages) "
    r"(?:with|without|needing|lacking|containing|using|that|to be|which|in need|from|for)\b"
    r"|^(?:Wikipedia (?!people)|CS1|Webarchive|Use \w+ (?:dates|English)|Commons category)"
    r"|^(?:Good|Featured|Very good|Spoken) articles$|(?:[Ss]tubs|[Dd]isambiguation pages)$"
    r"|\bWikidata\b|^(?:Year|Date|Place) of \w+ (?:missing|unknown|uncertain)"
    r"|^(?:Possibly l|L)iving people$|^\d\S* (?:BC )?(?:births|deaths)$"
)


def is_disambiguation(title: str, templates: Iterable[str], wikitext: str, lead: str) -> bool:
    return bool(
        _DISAMBIGUATION_TITLE.search(title)
        or any(map(_DISAMBIGUATION_TEMPLATE.fullmatch, templates))
        or "__DISAMBIG__" in wikitext
        # An article may open by defining a term. The introduction to a list is short.
        or (_DISAMBIGUATION_OPENING.match(lead) and (len(lead) < 100 or ":" in lead[:100]))
    )


def is_navigation_title(title: str) -> bool:
    return is_list(title) or bool(title.endswith(")") and _DISAMBIGUATION_TITLE.search(title))


def is_list(title: str) -> bool:
    return bool(_LIST_TITLE.match(title))


def hides_category(wikitext: str) -> bool:
    return bool(_HIDDEN.search(wikitext))


def is_maintenance_category(name: str) -> bool:
    return bool(_MAINTENANCE.search(name))
