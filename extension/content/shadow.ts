/** Gives an element a shadow root with these styles. */
export function styledShadow(host: HTMLElement, mode: ShadowRootMode, css: string): ShadowRoot {
  const style = document.createElement("style");
  // Firefox exempts our styles from the site's security policy only if they are set in this way.
  style.textContent = css;
  const root = host.attachShadow({ mode });
  root.append(style);
  return root;
}
