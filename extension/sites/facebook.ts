import { fingerprintOf } from "./fingerprint";
import { PLACEHOLDER, type Site } from "./site";
import { addressOf, all, attributesOf, hrefOf, outsideLinks, textOf, without } from "./markup";

// Despite their names, these attributes are on every post and do not mark adverts.
const MESSAGE = "[data-ad-rendering-role=story_message], [data-ad-preview=message]";
const AUTHOR = "[data-ad-rendering-role=profile_name]";
const STORY = "div[aria-posinset], [role=feed] > div";
const PERMALINK = "a:is([href*='/posts/'], [href*='story_fbid=']):not([href*='comment_id='])";
// "See more" lengthens a text, so only its opening goes into the id.
const OPENING_LENGTH = 60;

const withoutButtons = without("[role=button]");

function storyAround(match: HTMLElement): HTMLElement | null {
  let story = match.closest<HTMLElement>(STORY);
  if (story) return story;
  // A post's dialog has no list: the story is what holds both its text and its author.
  for (story = match; story && !story.querySelector(AUTHOR);) story = story.parentElement;
  return story;
}

function permalinkOf(row: HTMLElement): string | undefined {
  const url = addressOf(row.querySelector(PERMALINK)?.getAttribute("href"));
  if (!url) return undefined;
  // Those that start with two underscores track the reader.
  url.search = url.search
    .slice(1)
    .split("&")
    .filter((parameter) => !parameter.startsWith("__"))
    .join("&");
  return url.href;
}

const read: Site["read"] = (row) => {
  if (row.querySelector("a[href*='/ads/about']")) return undefined;
  const [message, ...inner] = all(row, MESSAGE);
  if (!message) {
    const isShell = row.matches("[data-virtualized=true], :has([data-virtualized=true])");
    return isShell ? PLACEHOLDER : undefined;
  }
  const text = textOf(message, withoutButtons);
  const name = row.querySelector(AUTHOR);
  const author = textOf(name?.querySelector("a") ?? name, withoutButtons);
  const shared = inner.filter((other) => !message.contains(other));
  return {
    // Most posts show no id.
    id: fingerprintOf(`${author} ${text.replace(/…$/, "").slice(0, OPENING_LENGTH).trim()}`),
    text,
    author,
    url: permalinkOf(row),
    links: outsideLinks(all(message, "a[href*='/l.php?']").map(hrefOf)),
    // Cards are not read: their fields hold decoys, and the name of the person reading.
    context: [
      ...shared.map((other) => textOf(other, withoutButtons)),
      ...attributesOf(row, "a[href*='/photo'] img[alt*=' ']:not([alt^='No photo'])", "alt"),
    ],
  };
};

export const facebook: Site = {
  name: "Facebook",
  hosts: ["facebook.com", "www.facebook.com", "web.facebook.com"],
  signature: "html#facebook",
  privatePaths: /^\/(messages|messenger_media)(\/|$)/,
  rows: `${STORY}, ${MESSAGE}`,
  rowOf: storyAround,
  read,
  columns: "[role=dialog]",
  look: {
    accent: { light: "#0757d4", dark: "#75b6ff" },
    dark: "html.__fb-dark-mode",
    topBar: 56,
  },
};
