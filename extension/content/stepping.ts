import type { PageRow } from "./scanner";
import { rowsInView } from "./scrolling";

/**
 * A site's own key for the next post stops at a row that we hide, which cannot take the focus.
 * So where rows are hidden we take the step. Returns whether that was so.
 */
export function stepOverHidden(rows: PageRow[], focusable: string, direction: 1 | -1): boolean {
  const shown = rows.filter(({ body }) => body.checkVisibility());
  if (shown.length === rows.length) return false;
  const targetIn = ({ element }: PageRow) =>
    element.matches(focusable) ? element : element.querySelector<HTMLElement>(focusable);
  const stops = shown.filter(targetIn);
  const at = stops.findIndex(({ element }) => element.contains(document.activeElement));
  const next = at < 0 ? rowsInView(stops)[0] : stops[at + direction];
  const target = next && targetIn(next);
  if (at >= 0) target?.scrollIntoView({ block: "start" });
  target?.focus();
  return true;
}
