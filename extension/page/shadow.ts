/** Gives an element an open shadow root with these styles, and returns where to draw in it. */
export function styledShadow(host: HTMLElement, css: string): HTMLElement {
  const style = document.createElement("style");
  // Firefox exempts our styles from the site's security policy only if they are set in this way.
  style.textContent = css;
  const content = document.createElement("div");
  content.style.display = "contents";
  host.attachShadow({ mode: "open" }).append(style, content);
  return content;
}
