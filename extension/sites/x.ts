import type { Reading, Site } from "./site";
import { addressOf, all, allOwn, attributesOf, outsideLinks, own, textOf, textsOf } from "./markup";

const CELL = "[data-testid=cellInnerDiv]";
const POST = "article[data-testid=tweet], article[data-tweet-id]";
const QUOTE = "div[role=link], article";
// Only the front end for signed-in users has test ids.
const TEXT = "[data-testid=tweetText], [itemprop=articleBody], div[dir=auto].whitespace-pre-wrap";
const CARD = "[data-testid='card.wrapper'] a[aria-label]";
const NOT_THE_FEED = "#layers, [data-testid=sidebarColumn], [data-testid=DMDrawer]";
const STATUS_PATH = /^\/(\w+)\/status\/(\d+)/;

/** A long-form article has a title and an opening in place of a text. */
function articleText(post: Element): string {
  const teaser = own(post, "[data-testid=article-cover-image]", QUOTE)?.parentElement;
  const parts = teaser
    ? textsOf(teaser, "div[dir=auto]")
    : textsOf(post, "[data-testid=twitter-article-title], [data-block=true]");
  return parts.join("\n");
}

function permalinkOf(post: HTMLElement): URL | undefined {
  const link =
    own(post, "a[href*='/status/']:has(time)", QUOTE) ??
    // An article's page links to itself only from its footer or its pictures.
    own(post, "a[href*='/status/']", QUOTE);
  return addressOf(link?.getAttribute("href"));
}

/** Every link goes through t.co. One in the text spells out its address, and a card its domain. */
function linksOf(post: Element, text?: Element): string[] {
  const inText = text ? textsOf(text, "a[href*='//t.co/']") : [];
  const cards = allOwn(post, CARD, QUOTE).map((card) => card.ariaLabel?.split(" ")[0] ?? "");
  const addresses = [...inText, ...cards].filter((shown) => /^\S+\.\w/.test(shown));
  return outsideLinks(
    addresses.map((shown) =>
      shown.replace(/^(https?:\/\/)?/, (scheme) => scheme || "https://").replace(/…$/, ""),
    ),
  );
}

function read(row: HTMLElement): Reading | undefined {
  const post = row.matches(POST) ? row : row.querySelector<HTMLElement>(POST);
  // Around a post this marks an advert. Inside one, it marks any video.
  if (!post || post.closest("[data-testid=placementTracking]")) return undefined;
  const [path, handle, linkedId] = STATUS_PATH.exec(permalinkOf(post)?.pathname ?? "") ?? [];
  const id = post.dataset.tweetId ?? linkedId;
  if (!id) return undefined;

  const text = own(post, TEXT, QUOTE);
  const quoted = all(post, TEXT).filter((other) => !text?.contains(other));
  const avatar = own(post, "[data-testid=Tweet-User-Avatar]", QUOTE);
  return {
    id,
    text: text ? textOf(text) : articleText(post),
    author: handle && `@${handle}`,
    authorName: textOf(own(post, "[data-testid=User-Name] a", QUOTE)),
    url: `https://x.com${path ?? `/i/status/${id}`}`,
    createdAt: own(post, "time", QUOTE)?.getAttribute("datetime") ?? undefined,
    context: [
      ...quoted.map((quote) => textOf(quote)),
      ...attributesOf(post, CARD, "aria-label"),
      ...textsOf(post, "[data-testid='card.layoutSmall.detail']"),
      ...textsOf(post, "[data-testid=cardPoll] :is(li, [role=radio])"),
      // A picture with no description is called "Image", in the reader's language.
      ...attributesOf(post, "[data-testid=tweetPhoto] img[alt*=' ']", "alt"),
    ],
    links: linksOf(post, text),
    repliedToBelow: Boolean(avatar?.nextElementSibling?.matches(":empty")),
  };
}

export const x: Site = {
  name: "X",
  hosts: ["x.com", "twitter.com", "mobile.x.com"],
  signature: "[data-testid=primaryColumn], article[data-testid=tweet]",
  privatePaths: /^\/(messages|i\/chat)(\/|$)/,
  rows: `${CELL}, ${POST}`,
  rowOf: (match) => (match.closest(NOT_THE_FEED) ? null : match),
  read,
  // X positions the cell and measures its content, so the cell itself is left alone.
  body: (row) =>
    (row.matches(CELL) && row.querySelector<HTMLElement>(":scope > div, :scope > article")) || row,
  feedKey(column, address) {
    // The composer and the photo viewer have addresses of their own, over the same feed.
    if (column.querySelector("#layers [aria-modal=true]")) return undefined;
    const tab = column.querySelector("[role=tab][aria-selected=true]");
    return `${address} ${textOf(tab)}`;
  },
  recycles: true,
  look: {
    accent: { light: "#0b6fb8", dark: "#4ab0f5" },
    dark: "html[data-theme=dark], html[data-theme=dim], html[style*='color-scheme: dark']",
    // Short of room, the topics stand in for the column of trends.
    makeRoom: ({ room }) =>
      room < 1265
        ? `[data-testid=sidebarColumn] { display: none !important }
           main[role=main] > div:has([data-testid=sidebarColumn]) { width: 600px !important }`
        : "",
  },
};
