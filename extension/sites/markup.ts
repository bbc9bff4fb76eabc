const BLOCKS = new Set(["P", "DIV", "LI", "BLOCKQUOTE", "PRE", "H1", "H2", "H3", "H4"]);
const NOT_PROSE = new Set(["SCRIPT", "STYLE", "svg"]);

/** Returns the text that stands for an element, or undefined to read it as usual. */
type Rewrite = (element: Element) => string | undefined;

export const without =
  (selector: string): Rewrite =>
  (element) =>
    element.matches(selector) ? "" : undefined;

/** Sites wrap a mention in a div, in the middle of a line. */
function holdsRunningText({ childNodes }: Element): boolean {
  return [...childNodes].some(
    (child) =>
      child.nodeName === "SPAN" || (child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()),
  );
}

function walk(node: Node, rewrite?: Rewrite, isInLine = false): string {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
  if (!(node instanceof Element) || NOT_PROSE.has(node.tagName)) return "";
  const rewritten = rewrite?.(node);
  if (rewritten !== undefined) return rewritten;
  if (node.tagName === "BR") return "\n";
  if (node.tagName === "IMG") return node.getAttribute("alt") ?? "";
  let inner = "";
  for (const child of node.childNodes) {
    const isWrapper = child.nodeName === "DIV" && holdsRunningText(node);
    inner += walk(child, rewrite, isInLine || isWrapper);
  }
  return BLOCKS.has(node.tagName) && !isInLine ? `\n${inner}\n` : inner;
}

/** An element's text with its emoji and line breaks. Unlike innerText, it works while hidden. */
export function textOf(element: Element | null | undefined, rewrite?: Rewrite): string {
  if (!element) return "";
  return walk(element, rewrite)
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

export function all(root: Element, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

export function textsOf(root: Element, selector: string): string[] {
  return all(root, selector).map((element) => textOf(element));
}

export function attributesOf(root: Element, selector: string, name: string): string[] {
  return all(root, selector).map((element) => element.getAttribute(name) ?? "");
}

/** The matches that belong to the post itself and not to a post that it quotes. */
export function allOwn(post: Element, selector: string, quotes: string): HTMLElement[] {
  return all(post, selector).filter((element) => {
    const quote = element.parentElement?.closest(quotes);
    return !quote || quote.contains(post);
  });
}

export function own(post: Element, selector: string, quotes: string): HTMLElement | undefined {
  return allOwn(post, selector, quotes)[0];
}

export const hrefOf = (link: Element) => link.getAttribute("href");

/** Where a link leads, if that is a web page. */
export function addressOf(href: string | null | undefined): URL | undefined {
  const url = href ? URL.parse(href, location.href) : null;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

const REDIRECTOR = /^lm?\.(facebook\.com|threads\.(net|com))$/;

/** The pages off this site that these addresses lead to. */
export function outsideLinks(hrefs: (string | null | undefined)[]): string[] {
  return hrefs.flatMap((href) => {
    const url = addressOf(href);
    const target =
      url && REDIRECTOR.test(url.hostname) ? addressOf(url.searchParams.get("u")) : url;
    return target && target.host !== location.host ? target.href : [];
  });
}
