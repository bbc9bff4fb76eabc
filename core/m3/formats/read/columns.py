"""Which column holds what, going by the names that people and tools give them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from m3.base.errors import InputError

# Likeliest first, in the spelling of `plain_name`.
_USUAL_NAMES = {
    "text": "fulltext text tweettext posttext rawcontent content tweetcontent postcontent "
    "textoriginal textdisplay tweet message messagetext body postbody commenttext commentbody "
    "texto texte testo tekst inhalt contenido post toot caption comment review reviewtext "
    "feedback title headline sentence document tweets posts comments texts messages description",
    "id": "idstr id tweetid postid statusid messageid commentid uri",
    "author": "author username screenname handle authorhandle authorusername userscreenname "
    "userusername user acct account authorname authorid",
    "created_at": "createdat date datetime timestamp created createdutc published publishedat "
    "postedat posted postdate tweetdate time",
    "url": "tweeturl posturl permalink url link",
    "context": "context",
}
USUAL_NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}
FAMILIAR_NAMES = frozenset(name for names in USUAL_NAMES.values() for name in names)


def plain_name(name: str) -> str:
    """Makes one name of Tweet Text, tweet_text and tweetText. A table's separators stay."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[^\w,;|\t]|_", "", folded.strip()) or folded


@lru_cache(maxsize=256)
def find_roles(names: tuple[str, ...], text_column: str | None) -> dict[str, str]:
    """For each field of a record that has a column, the column's name."""
    spelt = {plain_name(name): name for name in reversed(names)}
    wanted = USUAL_NAMES | ({"text": [plain_name(text_column)]} if text_column else {})
    roles = {
        role: spelt[found]
        for role, usual in wanted.items()
        if (found := next((name for name in usual if name in spelt), None))
    }
    if text_column in names:
        roles["text"] = text_column
    return roles


def rivals(names: Sequence[str], chosen: str) -> list[str]:
    """Other columns that could have been the text."""
    return [name for name in names if name != chosen and plain_name(name) in USUAL_NAMES["text"]]


def no_text_column(names: Sequence[str], text_column: str | None) -> InputError:
    listed = ", ".join(repr(name[:40]) for name in names[:30])
    if text_column:
        return InputError(f"there is no column {text_column!r}. The columns are {listed}.")
    return InputError(
        f"no column has a usual name for the text. The columns are {listed}. Name one with "
        "--text-column, or add a header row with a column called 'text'."
    )
