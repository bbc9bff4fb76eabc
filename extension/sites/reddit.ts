import type { Reading, Site } from "./site";
import { addressOf, attributesOf, outsideLinks, textOf, textsOf, without } from "./markup";

const OLD_POST = ".thing[data-fullname^=t3_]";
const LINK = "a:not(shreddit-spoiler a, .md-spoiler-text a)";
// A post that shares no link has its own address, or its picture's, in that place.
const OWN_ADDRESS = /^https?:\/\/([^/]+\.)?(reddit\.com|redd\.it)\//;

const linksTo: typeof outsideLinks = (hrefs) =>
  outsideLinks(hrefs).filter((link) => !OWN_ADDRESS.test(link));

const withoutSpoilers = without("shreddit-spoiler, .md-spoiler-text");

function readOld(post: HTMLElement): Reading | undefined {
  const { fullname, author, permalink, timestamp, promoted, url } = post.dataset;
  if (!fullname || promoted === "true") return undefined;
  return {
    id: fullname,
    text: textOf(post.querySelector("a.title")),
    author: author && `u/${author}`,
    url: addressOf(permalink)?.href,
    createdAt: new Date(Number(timestamp)).toJSON() ?? undefined,
    links: linksTo([url]),
    context: textsOf(post, ".linkflairlabel"),
  };
}

function readCurrent(post: Element): Reading | undefined {
  if (!post.id) return undefined;
  const author = post.getAttribute("author");
  const isCovered = post.matches("[spoiler], [nsfw]");
  const body = isCovered ? null : post.querySelector("shreddit-post-text-body, [slot=text-body]");
  return {
    id: post.id,
    text: `${post.getAttribute("post-title") ?? ""}\n\n${textOf(body, withoutSpoilers)}`.trim(),
    author: author ? `u/${author}` : undefined,
    url: addressOf(post.getAttribute("permalink"))?.href,
    createdAt: post.getAttribute("created-timestamp") ?? undefined,
    links: linksTo([
      post.getAttribute("content-href"),
      ...(body ? attributesOf(body, LINK, "href") : []),
    ]),
    context: isCovered ? [] : attributesOf(post, "[slot=post-media-container] img[alt]", "alt"),
  };
}

export const reddit: Site = {
  name: "Reddit",
  hosts: ["reddit.com", "www.reddit.com", "old.reddit.com", "sh.reddit.com"],
  signature: `shreddit-app, shreddit-post, ${OLD_POST}`,
  privatePaths: /^\/(message|chat|room)(\/|$)/,
  rows: `shreddit-post, shreddit-ad-post, ${OLD_POST}`,
  rowOf: (match) => match.closest("article") ?? match,
  read(row) {
    if (row.matches(OLD_POST)) return readOld(row);
    const post = row.matches("shreddit-post") ? row : row.querySelector("shreddit-post");
    return post ? readCurrent(post) : undefined;
  },
  look: {
    accent: { light: "#b83200", dark: "#ff895c" },
    dark: "html.theme-dark",
    topBar: 57,
    styles: "[data-m3=hidden] + hr { display: none }",
  },
};
