import type { Reading, Site } from "./site";
import {
  addressOf,
  all,
  allOwn,
  attributesOf,
  hrefOf,
  outsideLinks,
  own,
  textOf,
  without,
} from "./markup";

const POST = "[data-pressable-container]";
const LINK = "a[href*='//l.threads.']";
const POST_PATH = /^\/(@[^/]+)\/post\/([^/]+)/;

/** The text has no mark of its own. It is what follows the time, outside buttons and cards. */
function bodyOf(post: Element): string {
  const time = own(post, "time", POST);
  const isBody = (span: Element) =>
    span.closest(POST) === post &&
    time?.compareDocumentPosition(span) === Node.DOCUMENT_POSITION_FOLLOWING &&
    !post.contains(
      span.parentElement?.closest("[role=button], span[dir=auto], a:not([href*='/post/'])") ?? null,
    );
  return all(post, "span[dir=auto]")
    .filter(isBody)
    .map((span) => textOf(span, without("[role=button]")))
    .join("\n");
}

function read(row: HTMLElement): Reading | undefined {
  // Adverts have no time.
  const time = own(row, "time", POST);
  const url = addressOf(time?.closest("a")?.getAttribute("href"));
  const [, author, id] = POST_PATH.exec(url?.pathname ?? "") ?? [];
  if (!id) return undefined;
  const cards = all(row, `${LINK}:not(span[dir=auto] a)`);
  return {
    id,
    text: bodyOf(row),
    author,
    url: url?.href,
    createdAt: time?.getAttribute("datetime") ?? undefined,
    links: outsideLinks(allOwn(row, LINK, POST).map(hrefOf)),
    context: [
      ...all(row, POST).map(bodyOf),
      ...cards.map((card) => textOf(card)),
      // Generated descriptions open with the author and the date, which are not the subject.
      ...attributesOf(row, "[role=button] img[alt]", "alt").map((alt) =>
        alt.replace(/^(Photo|Video) (shared )?by .*?\d{4}\.\s*/, ""),
      ),
    ],
  };
}

export const threads: Site = {
  name: "Threads",
  hosts: ["threads.com", "www.threads.com", "threads.net", "www.threads.net"],
  signature: "#barcelona-page-layout",
  privatePaths: /^\/(messages|direct)(\/|$)/,
  rows: POST,
  read,
  columns: "[role=region]",
  feedKey: (column, address) =>
    `${address} ${all(document.body, "[role=region]").findIndex((other) => other === column)}`,
  look: {
    accent: { light: "#0a5fc2", dark: "#6cb4ff" },
    dark: "html.__fb-dark-mode",
    leftRail: 76,
  },
};
