import { coloursOf } from "../content/theme";

const ACCENT = { light: "#0a5fc2", dark: "#6cb4ff" };

/** Gives one of the extension's own pages the sidebar's colours, light or dark as the system is. */
export function followSystemColours(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => (document.documentElement.style.cssText = coloursOf(dark.matches, ACCENT));
  dark.addEventListener("change", paint);
  paint();
}
