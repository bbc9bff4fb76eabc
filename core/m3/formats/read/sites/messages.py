"""Direct messages, which are never read."""

from collections.abc import Collection

from m3.formats.read.sites.items import Item, Outcome, text_at

REFUSAL = "it holds direct messages, which M3 never reads."
_TELLING_FIELDS = (
    {"dmConversation"},  # X's archive, then versions 1.1 and 2 of its API.
    {"message_create"},
    {"dm_conversation_id"},
    {"participants", "messages"},  # Messenger and Instagram.
    {"sender_name", "timestamp_ms"},
    {"thread_id", "ip", "from", "to"},  # Reddit's mail, its chat, and its API.
    {"channel_url", "conversation_type"},
    {"dest", "was_comment"},
)


def are_of_messages(fields: Collection[str]) -> bool:
    return any(all(name in fields for name in telling) for telling in _TELLING_FIELDS)


def refuse(item: Item) -> Outcome:
    return "in direct messages" if are_of_messages(item) or _is_marked_direct(item) else None


def _is_marked_direct(item: Item) -> bool:
    if "actor" in item or "attributedTo" in item:
        audience = text_at(item, "to") + text_at(item, "cc")
        return "to" in item and "Public" not in audience and "/followers" not in audience
    return (
        item.get("visibility") == "direct"
        or item.get("event_type") == "MessageCreate"
        or text_at(item, "$type").startswith("chat.bsky.")
    )
