"""The requests that the backend accepts, and their limits, as docs/openapi.json states them."""

import json
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from m3.base.model import Detail

MAX_BODY_BYTES = 16 * 2**20
MAX_JSON_VALUES = 1_000_000
MAX_POSTS = 5000
MAX_CHARACTERS = 100_000
MAX_SHORT_CHARACTERS = 2000
MAX_SUBJECTS = 500
MAX_HINTS = 20
MAX_LINKS = 20

ShortString = Annotated[str, Meta(max_length=MAX_SHORT_CHARACTERS)]
LongString = Annotated[str, Meta(max_length=MAX_CHARACTERS)]


class RefusedError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


class PostBody(Struct):
    id: ShortString
    text: LongString
    author: ShortString | None = None
    context: LongString | None = None
    links: Annotated[list[ShortString], Meta(max_length=MAX_LINKS)] = []
    reply_to: ShortString | None = None


class ExportedPost(PostBody):
    url: ShortString | None = None
    created_at: ShortString | None = None


class RowBody(Struct):
    id: ShortString
    label: ShortString
    post_ids: list[ShortString]


class TopicBody(RowBody):
    subtopics: Annotated[list[RowBody], Meta(max_length=MAX_POSTS)] = []


class ArticleBody(Struct):
    title: ShortString
    url: ShortString
    summary: LongString


class ExportedRow(RowBody):
    headline: ShortString = ""
    wikipedia: ArticleBody | None = None
    kind: Literal["story", "subject"] | UnsetType = UNSET


class ExportedTopic(ExportedRow):
    subtopics: Annotated[list[ExportedRow], Meta(max_length=MAX_POSTS)] = []


class SubjectBody(Struct):
    id: ShortString
    name: ShortString
    hints: Annotated[list[ShortString], Meta(max_length=MAX_HINTS)] = []
    examples: Annotated[list[str], Meta(max_length=MAX_HINTS)] = []


PostBodies = Annotated[list[PostBody], Meta(max_length=MAX_POSTS)]
TopicBodies = Annotated[list[TopicBody], Meta(max_length=MAX_POSTS)]


class OrganizeRequest(Struct):
    posts: PostBodies
    previous: TopicBodies | None = None
    method: ShortString = "auto"
    detail: Detail = "normal"
    topic_count: Annotated[int, Meta(ge=1, le=MAX_POSTS)] | None = None


class MatchRequest(Struct):
    subjects: Annotated[list[SubjectBody], Meta(max_length=MAX_SUBJECTS)]
    posts: PostBodies


class LeftOut(Struct):
    muted: Annotated[int, Meta(ge=0)] = 0
    read: Annotated[int, Meta(ge=0)] = 0


class ExportRequest(Struct):
    posts: Annotated[list[ExportedPost], Meta(max_length=MAX_POSTS)]
    topics: Annotated[list[ExportedTopic], Meta(max_length=MAX_POSTS)]
    format: Literal["json", "csv", "html"]
    copies: Annotated[list[list[ShortString]], Meta(max_length=MAX_POSTS)] = []
    left_out: LeftOut = field(default_factory=LeftOut)


Request = TypeVar("Request", bound=Struct)


def parse(body: bytes, kind: type[Request]) -> Request:
    # Millions of tiny values fit in the body, and would take far more memory once parsed.
    if sum(map(body.count, b",[{")) > MAX_JSON_VALUES:
        message = f"The body has over {MAX_JSON_VALUES:,} commas and brackets. Send less at once."
        raise RefusedError(413, "too_large", message)
    try:
        # Unlike msgspec's parser, this one accepts the half emoji that a page leaves in cut text.
        document = json.loads(body)
    except RecursionError:
        raise RefusedError(400, "too_deep", "The body's JSON is nested too deeply.") from None
    except ValueError as error:
        raise RefusedError(400, "invalid_json", f"The body is not JSON: {error}") from None
    try:
        return msgspec.convert(document, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        if "of length <=" in str(error):
            raise RefusedError(413, "too_large", f"Over a limit: {error}") from None
        raise RefusedError(400, "invalid_request", str(error)) from None
