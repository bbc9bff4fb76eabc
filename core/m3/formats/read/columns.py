"""Which column holds what, going by the names that people and tools give them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from m3.base.errors import InputError

# In the spelling of `plain_name`, and likeliest first.
SURE_TEXT_NAMES = (
    *("fulltext", "text", "tweettext", "posttext", "rawcontent"),
    *("tweetcontent", "postcontent", "textoriginal", "textdisplay", "tweet"),
)
"""Nothing but a post is called so, and where one is empty another may stand in."""
TITLE_NAMES = ("title", "posttitle", "headline")
_USUAL_NAMES = {
    "text": f"{' '.join(SURE_TEXT_NAMES)} content message messagetext body selftext postbody "
    "commenttext commentbody texto texte testo tekst inhalt contenido post toot caption comment "
    f"review reviewtext feedback {' '.join(TITLE_NAMES)} sentence document tweets posts comments "
    "texts messages description",
    "id": "idstr id tweetid postid statusid messageid commentid uri",
    "author": "author username screenname handle authorhandle authorusername userscreenname "
    "userusername accountusername user acct account authorname authorid",
    "created_at": "createdat date datetime timestamp created createdutc published publishedat "
    "postedat posted postdate tweetdate publishtime createtime time",
    "url": "tweeturl posturl permalink url link",
    "context": "context quotebody",
    "links": "links urls entitiesurls expandedurls url",
    "reply_to": "replyto inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid "
    "referencedtweetsrepliedtoid parentid parent",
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
    if "links" in roles and roles["links"] == roles.get("url"):
        del roles["links"]
    return roles


def no_text_column(names: Sequence[str], text_column: str | None) -> InputError:
    listed = ", ".join(repr(name[:40]) for name in names[:30])
    if text_column:
        return InputError(f"there is no column {text_column!r}. The columns are {listed}.")
    return InputError(
        f"no one column is plainly the text. The columns are {listed}. Name one with "
        "--text-column, or add a header row with a column called 'text'."
    )
