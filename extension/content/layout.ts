import type { Look } from "../sites/site";
import type { Settings } from "../storage/settings";

export const MIN_WIDTH = 240;
const MAX_WIDTH = 560;
// Sites add a third column at about this width, and then need more room.
const THREE_COLUMNS_FROM = 1175;

export interface Layout {
  side: Settings["side"];
  width: number;
  maxWidth: number;
  /** False in a window too narrow for both, where the sidebar opens over the page instead. */
  fits: boolean;
}

export function layoutFor({ side, width }: Pick<Settings, "side" | "width">): Layout {
  const spare = innerWidth - (innerWidth >= THREE_COLUMNS_FROM ? 900 : 760);
  const fits = spare >= MIN_WIDTH;
  const maxWidth = Math.min(MAX_WIDTH, fits ? spare : innerWidth);
  return { side, fits, maxWidth, width: Math.min(Math.max(width, MIN_WIDTH), maxWidth) };
}

/** The width after its inner edge has moved this far to the right. */
export const draggedWidth = ({ side, width }: Layout, distance: number) =>
  Math.round(side === "left" ? width + distance : width - distance);

/** Places the sidebar and, if it is docked, moves the site out from under it. */
export function layoutStyles(look: Look, { side, width, fits }: Layout, isOpen: boolean): string {
  const edge = side === "left" && fits ? (look.leftRail ?? 0) : 0;
  const place = `m3-sidebar { --m3-width: ${width}px; --m3-top: ${look.topBar ?? 0}px; --m3-edge: ${edge}px }`;
  if (!isOpen || !fits) return place;
  const scrollbar = Math.max(0, innerWidth - (visualViewport?.width ?? innerWidth));
  const room = innerWidth - width - (visualViewport?.scale === 1 ? scrollbar : 0);
  return `${place}
    html { margin-${side}: ${width + edge}px !important; width: auto !important }
    ${look.makeRoom?.({ side, width, room }) ?? ""}`;
}
