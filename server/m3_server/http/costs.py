"""What a request costs, in characters read by the default method, and which cost too much."""

from collections.abc import Iterable

from m3.text.cleaning import ANALYSED_CHARACTERS
from m3_server.http.contract import MatchRequest, OrganizeRequest, PostBody, RefusedError

# These keep the papers' methods under a minute, and admit all the posts that a sidebar keeps.
MAX_PARSED_CHARACTERS = 1_600_000
MAX_SEARCHED_CHARACTERS = 750_000
MAX_PAPER_TOPICS = 250
MAX_TOPICS = 1000
_PAPER_METHOD_COST = 5
_SUBJECT_COST = 200


def reading_cost(posts: Iterable[PostBody]) -> int:
    return sum(min(len(post.text) + len(post.context or ""), ANALYSED_CHARACTERS) for post in posts)


def matching_cost(asked: MatchRequest) -> int:
    return reading_cost(asked.posts) + _SUBJECT_COST * len(asked.subjects)


def organizing_cost(asked: OrganizeRequest) -> int:
    """Refuses what is too much for its method."""
    from m3.methods import find_method
    from m3.papers.paper_methods import is_paper_method, search_effort

    characters = reading_cost(asked.posts)
    topics = min(asked.topic_count or 0, len(asked.posts))
    find_method(asked.method)  # A misspelt name gets its own message.
    if not is_paper_method(asked.method):
        if topics > MAX_TOPICS:
            raise _too_large(f"a topic_count of {MAX_TOPICS:,}", "`m3 organize`")
        return characters
    effort = search_effort(asked.method)
    most = int(MAX_SEARCHED_CHARACTERS / max(effort, 1)) if effort else MAX_PARSED_CHARACTERS
    if characters > most:
        raise _too_large(f"{most:,} characters of posts, and these have {characters:,}")
    if topics > MAX_PAPER_TOPICS:
        raise _too_large(f"a topic_count of {MAX_PAPER_TOPICS}")
    return characters * _PAPER_METHOD_COST


def _too_large(limit: str, instead: str = "the default method, or `m3 organize`") -> RefusedError:
    message = f"This method takes at most {limit}. Use {instead}."
    return RefusedError(413, "too_large", message)
