import { readStatus, STATUS } from "./mastodon-4";
import { POST, readPost } from "./mastodon-5";
import type { Dock, Site } from "./site";

const COLUMN = ".column, [data-column-root]";

/** The side panes give up some width before the feed does. */
function makeRoom({ room }: Dock): string {
  const pane = (name: string, width: number) => `
    .columns-area__panels__pane--${name} { min-width: ${width}px !important }
    .columns-area__panels__pane--${name} :is(.columns-area__panels__pane__inner, .compose-panel) {
      width: ${width}px !important;
    }`;
  const deck = `body.layout-multiple-columns { width: ${room}px !important }`;
  return room < 1222 ? deck + pane("compositional", 255) + pane("navigational", 215) : deck;
}

/** A pinned column keeps the name that it was first given, wherever it is moved. */
const pinnedNames = new WeakMap<Element, string>();

function pinnedName(column: Element): string {
  const taken = [...document.querySelectorAll(COLUMN)].map((other) => pinnedNames.get(other));
  let name = pinnedNames.get(column) ?? `pinned ${column.ariaLabel}`;
  while (!pinnedNames.has(column) && taken.includes(name)) name += "+";
  pinnedNames.set(column, name);
  return name;
}

export const mastodon: Site = {
  name: "Mastodon",
  hosts: [],
  signature: "#mastodon",
  privatePaths: /^\/(conversations|timelines\/direct)(\/|$)/,
  // A thread has no articles.
  rows: `[role=feed] > article[data-id], ${STATUS}, ${POST}`,
  rowOf: (match) =>
    match.closest(".modal-root, .compose-form")
      ? null
      : (match.closest<HTMLElement>(".status__wrapper, .detailed-status__wrapper") ?? match),
  read: (row) => (row.matches(POST) || row.querySelector(POST) ? readPost : readStatus)(row),
  rowKey: (row) => row.dataset.id,
  columns: COLUMN,
  feedKey(column, address) {
    // In the advanced interface, only the last column follows the address.
    const isPinned = column.nextElementSibling && column.closest(".layout-multiple-columns");
    return isPinned ? pinnedName(column) : address;
  },
  moreButton: ".load-more:not(.load-gap):last-child",
  focusable: ".focusable",
  look: {
    accent: { light: "#5638cc", dark: "#a5abfd" },
    dark: "html[data-color-scheme=dark], body.theme-default, body.theme-contrast",
    makeRoom,
  },
};
