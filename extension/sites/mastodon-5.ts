/** A post of Mastodon 5.0, whose classes are generated from the names of its style files. */

import { PLACEHOLDER, type Site } from "./site";
import {
  addressOf,
  all,
  attributesOf,
  hrefOf,
  outsideLinks,
  textOf,
  textsOf,
  without,
} from "./markup";

export const POST = "article[data-id][data-variant]";

// A direct message differs from a post only by a generated class, which any release may rename.
// So a post is read only if it has the class that all have, and none that we do not know.
const KNOWN_ROOT = "_comp_status__root";
const KNOWN_CLASS = /^(focusable|_comp_status__(root|variant\w+|isQuote|connectNext\w*))$/;

const CARD = "._comp_card__root";
const TEXT = "div[lang]:not(.status-card *, .poll *)";
const WARNING = "[aria-controls][data-interactive-post-content]";

function isNoMessage({ classList }: Element): boolean {
  return classList.contains(KNOWN_ROOT) && [...classList].every((name) => KNOWN_CLASS.test(name));
}

/** The matches that are the post's own, and not behind a closed warning. */
function open(post: Element, selector: string): HTMLElement[] {
  return all(post, selector).filter(
    (element) => element.closest(POST) === post && !post.contains(element.closest("[inert]")),
  );
}

const outsideCards = (elements: HTMLElement[]) => elements.filter((one) => !one.closest(CARD));
const withoutExtras = without("button, .quote-inline");

function bodyOf(post: Element): string {
  const parts = outsideCards(open(post, `${WARNING}, ${TEXT}`));
  const hashtags = outsideCards(open(post, "a[data-menu-hashtag]")).filter((a) => !a.closest(TEXT));
  return [
    ...parts.map((part) => textOf(part, withoutExtras)),
    hashtags.map((a) => textOf(a)).join(" "),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function contextOf(post: Element): string[] {
  const quoted = all(post, POST).filter((quote) => isNoMessage(quote) && !quote.closest("[inert]"));
  const parts = `${CARD} [lang]:not(img), .status-card__title, .status-card__description, .poll__option__text`;
  return [
    ...quoted.map(bodyOf),
    ...open(post, parts).map((part) => textOf(part)),
    ...open(post, ".media-gallery").flatMap((gallery) => attributesOf(gallery, "img[alt]", "alt")),
  ];
}

export const readPost: Site["read"] = (row) => {
  const post = row.matches(POST) ? row : row.querySelector<HTMLElement>(POST);
  const [header] = post ? open(post, "header") : [];
  if (!post || !header) return PLACEHOLDER;
  const time = header.querySelector<HTMLTimeElement>("a time");
  const url = addressOf(time?.closest("a")?.getAttribute("href"));
  // The articles of a boost carry the boost's id.
  const id = url?.pathname.split("/").pop() ?? (post === row ? post.dataset.id : undefined);
  if (!id || !isNoMessage(post)) return undefined;
  const links = open(
    post,
    "a[href^=http]:not(.mention, .hashtag, .quote-inline a, .media-gallery a)",
  );
  return {
    id,
    text: bodyOf(post),
    author: header.querySelector<HTMLElement>("a[title]")?.title,
    authorName: textsOf(header, ".display-name__html")[0],
    url: url?.href,
    createdAt: time?.dateTime,
    context: contextOf(post),
    links: outsideLinks(links.filter((link) => !link.closest(`${CARD} ${TEXT}`)).map(hrefOf)),
    repliedToBelow: post.dataset.variant === "thread" && post.dataset.connectNext === "true",
  };
};
