import type { Look } from "../sites/site";

const PALETTES = {
  light: { background: "#fff", text: "#14171c", faint: "#565e6c", tint: "20 30 50" },
  dark: { background: "#16181c", text: "#eef0f3", faint: "#a6adba", tint: "205 215 240" },
};

/** The page's own background, with its lightness from 0 to 255. */
function pageBackground(): { color: string; lightness: number } | undefined {
  for (const element of [document.body, document.documentElement]) {
    const color = getComputedStyle(element).backgroundColor;
    // Painting it is the one way to read a colour in any notation.
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) return undefined;
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    const { data } = canvas.getImageData(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha] = [data[0], data[1], data[2], data[3]];
    if (alpha === 255) return { color, lightness: 0.3 * red + 0.59 * green + 0.11 * blue };
  }
  return undefined;
}

/** The colours that make our elements look like the site's, as CSS declarations. */
export function themeOf(look: Look): string {
  const background = pageBackground();
  const isDark = background
    ? background.lightness < 128
    : document.querySelector(look.dark) !== null;
  return coloursOf(isDark, look.accent, background?.color);
}

export function coloursOf(isDark: boolean, accent: Look["accent"], background?: string): string {
  const scheme = isDark ? "dark" : "light";
  const palette = PALETTES[scheme];
  return `
    --m3-scheme: ${scheme};
    --m3-background: ${background ?? palette.background};
    --m3-text: ${palette.text};
    --m3-faint: ${palette.faint};
    --m3-line: rgb(${palette.tint} / 16%);
    --m3-hover: rgb(${palette.tint} / 7%);
    --m3-accent: ${accent[scheme]};`;
}

export function watchTheme(onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  for (const element of [document.documentElement, document.body]) {
    observer.observe(element, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, { signal });
  // A site's style sheets may arrive after we do, and its colours may fade from one to another.
  addEventListener("load", onChange, { signal });
  document.head.addEventListener("load", onChange, { capture: true, signal });
  document.body.addEventListener(
    "transitionend",
    ({ target }) => target === document.body && onChange(),
    { signal },
  );
}
