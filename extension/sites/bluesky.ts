import type { Dock, Reading, Site } from "./site";
import { addressOf, all, allOwn, attributesOf, hrefOf, outsideLinks, own, textOf } from "./markup";

const FEED_ITEM = "[data-testid^=feedItem-by-]";
const THREAD_ITEM = "[data-testid^=postThreadItem-by-]";
const ITEM = `${FEED_ITEM}, ${THREAD_ITEM}`;
const SCREEN = "[data-testid$=Screen]";
const NARROWEST_RIGHT_COLUMN = 220;
const QUOTE = "div[role=link]";
const TEXT = "[data-testid=postText], div[data-word-wrap]";
const EXTERNAL_LINK = "a[href^=http]:not([href^='https://bsky.app/'])";
const VIEW_FULL_THREAD = "a:has(> div > svg > line)";
const POST_PATH = /^\/profile\/([^/]+)\/post\/([^/]+)$/;
const LINE_TO_PARENT =
  "[style*='width: 42px'] > [style*='background-color'][style*='margin-bottom: 4px']:empty";

// A link's own text is cut short.
const fullLink = (element: Element) =>
  element.matches(EXTERNAL_LINK) ? (element.getAttribute("href") ?? "") : undefined;

function permalinkOf(row: HTMLElement): URL | undefined {
  const linked = all(row, "a[href*='/post/']")
    .filter((link) => !link.closest(TEXT))
    .map((link) => addressOf(link.getAttribute("href")))
    .find((url) => url && POST_PATH.test(url.pathname));
  // The post that a thread page is about has no link to itself.
  const isOpened = row.matches(THREAD_ITEM);
  return linked ?? (isOpened ? addressOf(location.pathname) : undefined);
}

/** Of the links to the author, the avatar has no text, and a repost's line comes before the name. */
function nameOf(row: HTMLElement, actor?: string): string | undefined {
  return allOwn(row, "a[href^='/profile/']", QUOTE)
    .filter((link) => link.getAttribute("href") === `/profile/${actor}` && !link.closest(TEXT))
    .map((link) => textOf(link).split("\n")[0])
    .findLast((name) => name && !/^\W*@/.test(name));
}

function read(row: HTMLElement): Reading | undefined {
  const url = permalinkOf(row);
  const [path, actor] = POST_PATH.exec(url?.pathname ?? "") ?? [];
  if (!path) return undefined;
  const text = own(row, TEXT, QUOTE);
  const cards = all(row, EXTERNAL_LINK).filter((link) => !link.closest(TEXT));
  return {
    id: path,
    text: textOf(text, fullLink),
    author: `@${actor}`,
    authorName: nameOf(row, actor),
    url: url?.href,
    context: [
      ...all(row, TEXT)
        .filter((quoted) => !text?.contains(quoted))
        .map((quoted) => textOf(quoted, fullLink)),
      ...cards.map((card) => textOf(card) || (card.getAttribute("aria-label") ?? "")),
      ...attributesOf(row, "img[alt]:not(a[href*='/profile/'] img)", "alt"),
    ],
    links: outsideLinks(allOwn(row, EXTERNAL_LINK, QUOTE).map(hrefOf)),
    repliesToAbove: row.querySelector(LINE_TO_PARENT) !== null,
  };
}

/** The nearest tabs, of which only the chosen one's underline is coloured. */
function tabOf(column: Element): string {
  const tabs = all(column.closest(SCREEN) ?? column, "[role=tab]");
  return textOf(tabs.find((tab) => tab.querySelector("[dir] > [style*=background-color]:empty")));
}

/** The navigation is fixed around the middle of the window, and must follow the feed. */
function makeRoom({ side, width, room }: Dock): string {
  const toNavigationEdge = innerWidth > 1300 ? 545 : innerWidth >= 1100 ? 485 : 380;
  const toFeedEdge = innerWidth > 1300 || innerWidth < 1100 ? 300 : 195;
  const middle = Math.max(room / 2, toNavigationEdge);
  const shift = middle + (side === "left" ? width : 0) - (room + width) / 2;
  const rightColumn = "[style*='position: fixed'][style*='left: 50%']";
  const spare = room - middle - toFeedEdge - 12;
  // Short of room, the topics stand in for that column.
  const fit = spare < NARROWEST_RIGHT_COLUMN ? "visibility: hidden" : `max-width: ${spare}px`;
  return `
    #root main { margin-left: ${2 * middle - room}px }
    #root nav[style*=translateX], #root [data-testid=loadLatestBtn], #root [style*='inset: 0px 0px 0px 50%'], #root ${rightColumn} {
      translate: ${shift}px;
    }
    #root ${rightColumn} { ${fit}; overflow-x: clip }`;
}

export const bluesky: Site = {
  name: "Bluesky",
  hosts: ["bsky.app"],
  signature: `html:is(.theme--light, .theme--dim, .theme--dark) #root, ${ITEM}`,
  privatePaths: /^\/messages(\/|$)/,
  // Search results have no test id but their buttons'.
  rows: `${ITEM}, [data-testid=likeBtn], ${VIEW_FULL_THREAD}`,
  rowOf: (match) =>
    match.closest<HTMLElement>(ITEM) ?? match.closest<HTMLElement>(`${VIEW_FULL_THREAD}, ${QUOTE}`),
  read,
  // Every tab and earlier screen keeps its own list in the page.
  columns: `[data-testid$=-flatlist], ${SCREEN}`,
  feedKey: (column, address) => `${address} ${tabOf(column)}`,
  look: {
    accent: { light: "#0059d6", dark: "#66aaff" },
    dark: "html.theme--dim, html.theme--dark",
    // Every post stays in the page. Without this, a filter's end would lay out thousands at once.
    styles: `${FEED_ITEM} { content-visibility: auto; contain-intrinsic-height: auto 150px }`,
    makeRoom,
  },
};
