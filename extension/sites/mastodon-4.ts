/** A post of Mastodon up to 4.x. */

import { PLACEHOLDER, type Site } from "./site";
import {
  addressOf,
  all,
  allOwn,
  attributesOf,
  hrefOf,
  outsideLinks,
  own,
  textOf,
  textsOf,
  without,
} from "./markup";

export const STATUS = ".status, .detailed-status";
const QUOTE = ".status__quote";
const DIRECT =
  ".status-direct, .status__wrapper-direct, .detailed-status-direct, .detailed-status__wrapper-direct";
// Up to 4.2, the text behind a closed warning is in the page, without the "visible" class.
const CLOSED_OLD_WARNING =
  ".status__content:has(.status__content__spoiler-link):not(:has(.status__content__text--visible))";
const WARNING = ".content-warning:not(.content-warning--filter) p";
const LINK =
  ".status__content__text a:not(.mention, .hashtag, .quote-inline a), a.status-card, .status-card a";

function bodyOf(status: Element): string {
  const closed = own(status, CLOSED_OLD_WARNING, QUOTE);
  if (closed) return textOf(closed.querySelector(":scope > p > span"));
  const parts = [WARNING, ".status__content__text"].map((part) =>
    textOf(own(status, part, QUOTE), without(".quote-inline")),
  );
  const hashtags = own(status, ".hashtag-bar", QUOTE);
  if (hashtags) parts.push(textsOf(hashtags, "a").join(" "));
  return parts.filter(Boolean).join("\n\n");
}

function contextOf(status: Element): string[] {
  if (own(status, CLOSED_OLD_WARNING, QUOTE)) return [];
  return [
    ...all(status, `${QUOTE} .status:not(${DIRECT})`).map(bodyOf),
    ...textsOf(status, ".status-card__title, .status-card__description, .poll__option__text"),
    ...attributesOf(status, ".media-gallery img[alt]", "alt"),
  ];
}

export const readStatus: Site["read"] = (row) => {
  const status = row.matches(STATUS) ? row : row.querySelector<HTMLElement>(STATUS);
  if (!status) return row.querySelector(".status__wrapper > span") ? PLACEHOLDER : undefined;
  if (status.closest(DIRECT)) return undefined;
  const link = own(status, "a.status__relative-time, a.detailed-status__datetime", QUOTE);
  const url = addressOf(link?.getAttribute("href"));
  const id = status.dataset.id ?? url?.pathname.split("/").pop();
  if (!id) return undefined;
  return {
    id,
    text: bodyOf(status),
    author: textOf(own(status, ".display-name__account", QUOTE)),
    authorName: textOf(own(status, ".display-name__html", QUOTE)),
    url: url?.href,
    createdAt: link?.querySelector("time")?.dateTime,
    context: contextOf(status),
    links: own(status, CLOSED_OLD_WARNING, QUOTE)
      ? []
      : outsideLinks(allOwn(status, LINK, QUOTE).map(hrefOf)),
    repliesToAbove:
      status.matches(".status-reply:not(.status--first-in-thread)") &&
      status.querySelector(":scope > .status__line") !== null &&
      !row.previousElementSibling?.querySelector(".detailed-status"),
  };
};
