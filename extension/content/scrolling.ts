import type { PageRow } from "./scanner";

const USER_INPUT = ["wheel", "touchmove", "keydown", "pointerdown"];
const STEADY_FRAMES = 12;
const MAX_FRAMES = 120;

/** The element that scrolls this one: a column, or the page. */
export function scrollerOf(element: Element): Element {
  for (let up = element.parentElement; up && up !== document.body; up = up.parentElement) {
    const scrolls = /auto|scroll/.test(getComputedStyle(up).overflowY);
    if (scrolls && up.scrollHeight > up.clientHeight + 1) return up;
  }
  const { body, documentElement } = document;
  const bodyScrolls = [body, documentElement].every(
    (root) => getComputedStyle(root).overflowY !== "visible",
  );
  if (bodyScrolls && body.scrollHeight > body.clientHeight + 1) return body;
  return document.scrollingElement ?? documentElement;
}

/** How far an element is below the top of what its scroller shows. */
export function offsetOf(element: Element, scroller: Element): number {
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  return element.getBoundingClientRect().top - top;
}

/** Returns whether it moved. */
export function scrollBy(scroller: Element, distance: number): boolean {
  if (Math.abs(distance) < 1) return false;
  const before = scroller.scrollTop;
  scroller.scrollBy({ top: distance, behavior: "instant" });
  return scroller.scrollTop !== before;
}

/** The rows that show in the window, in order. */
export function rowsInView(rows: PageRow[]): PageRow[] {
  const inView: PageRow[] = [];
  for (const row of rows) {
    const { top, bottom, height, left, right } = row.body.getBoundingClientRect();
    if (top > innerHeight) break;
    if (height > 0 && bottom > 0 && right > 0 && left < innerWidth) inView.push(row);
  }
  return inView;
}

let settling: AbortController | undefined;

export function stopSettling(): void {
  settling?.abort();
}

/**
 * Sites measure and place their rows over several frames, so one scroll is not enough. This repeats
 * a correction until it has nothing left to do, and gives way to the user at once.
 */
export function settle(correct: () => boolean): void {
  stopSettling();
  const { signal } = (settling = new AbortController());
  let frames = 0;
  let steady = 0;
  const step = () => {
    if (signal.aborted) return;
    steady = correct() ? 0 : steady + 1;
    if (steady >= STEADY_FRAMES || ++frames >= MAX_FRAMES) stopSettling();
    else requestAnimationFrame(step);
  };
  step();
  // Later, or the very key that began this would end it.
  setTimeout(() => {
    for (const type of USER_INPUT)
      addEventListener(type, stopSettling, { capture: true, passive: true, signal });
  });
}
