import { PLACEHOLDER, type Reading, type Site } from "../sites/site";

export interface PageRow {
  element: HTMLElement;
  /** The part that a filter hides. */
  body: HTMLElement;
  /** The list that it is in. */
  column: Element;
  key?: string;
  /** The same object for as long as the row says the same. Undefined if it holds no post. */
  reading: Reading | typeof PLACEHOLDER | undefined;
}

/** The rows of one feed that are in the page now, in their order. */
export interface Column {
  element: Element;
  key: string;
  rows: PageRow[];
}

// Keeps each task short on a page that already holds thousands of posts.
const READS_PER_FRAME = 80;
const WATCHED_ATTRIBUTES = ["style", "class", "hidden", "href", "data-id", "alt", "inert"];

const idOf = ({ reading }: PageRow) => (typeof reading === "object" ? reading.id : undefined);

/** Watches the page, and reports its rows just before the frame that would show a change. */
export class Scanner {
  private rows = new Map<Node, PageRow>();
  private changed = new Set<PageRow>();
  /** Rows that have appeared, or now hold another post. */
  private arrived = new Set<PageRow>();
  private keys = new WeakMap<Element, string>();

  private rowsMayDiffer = true;
  private address = "";
  private frame = 0;

  constructor(
    private site: Site,
    private report: (columns: Column[]) => void,
    signal: AbortSignal,
  ) {
    const observer = new MutationObserver((records) => {
      for (const record of records) this.note(record);
      if (this.rowsMayDiffer || this.changed.size || this.address !== location.href)
        this.schedule();
    });
    observer.observe(document.documentElement, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: WATCHED_ATTRIBUTES,
    });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.frame);
    });
    this.schedule();
  }

  private schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.scan();
    });
  }

  private note({ target, attributeName, addedNodes, removedNodes }: MutationRecord): void {
    let row: PageRow | undefined;
    for (let node: Node | null = target; node && !row; node = node.parentNode) {
      row = this.rows.get(node);
    }
    if (row) {
      // Hovering and playing video restyle a row all the time, and change none of its words.
      if (attributeName !== "style") this.changed.add(row);
      return;
    }
    // An ancestor's attributes may show or hide a whole screen of rows.
    const nodes = attributeName ? [target] : [...addedNodes, ...removedNodes];
    this.rowsMayDiffer ||= nodes.some(
      (node) =>
        this.rows.has(node) ||
        (node instanceof Element &&
          (node.matches(this.site.rows) || node.querySelector(this.site.rows) !== null)),
    );
  }

  private scan(): void {
    let differs = this.rowsMayDiffer || this.address !== location.href;
    if (differs) this.findRows();
    this.rowsMayDiffer = false;
    this.address = location.href;

    for (const row of [...this.changed].slice(0, READS_PER_FRAME)) {
      this.changed.delete(row);
      differs = this.read(row) || differs;
    }
    if (this.changed.size) this.schedule();
    if (differs) {
      const columns = Map.groupBy(this.rows.values(), (row) => row.column);
      this.report([...columns].map(([element, rows]) => this.column(element, rows)));
    }
    this.arrived.clear();
  }

  private findRows(): void {
    const { site, rows: known } = this;
    this.rows = new Map();
    const matches = site.privatePaths.test(location.pathname)
      ? []
      : document.querySelectorAll<HTMLElement>(site.rows);
    let last: HTMLElement | undefined;
    for (const match of matches) {
      if (last?.contains(match)) continue;
      const element = site.rowOf && !known.has(match) ? site.rowOf(match) : match;
      if (!element) continue;
      last = element;
      // Tabs and earlier screens stay in the page, hidden. We hide rows, never their parents.
      if (!isDisplayed(element.parentElement)) continue;
      let row = known.get(element);
      if (!row) {
        const column = (site.columns && element.closest(site.columns)) || document.body;
        row = { element, body: element, column, reading: PLACEHOLDER };
        this.changed.add(row);
        this.arrived.add(row);
      }
      this.rows.set(element, row);
    }
    for (const row of this.changed) if (!this.rows.has(row.element)) this.changed.delete(row);
  }

  /** Returns whether anything about the row is new. */
  private read(row: PageRow): boolean {
    const before = { ...row };
    try {
      row.key = this.site.rowKey?.(row.element);
      row.body = this.site.body?.(row.element) ?? row.element;
      const reading = this.site.read(row.element);
      const isEmptied = reading === PLACEHOLDER && row.key === before.key;
      if (!isEmptied && JSON.stringify(reading) !== JSON.stringify(row.reading)) {
        row.reading = reading;
      }
    } catch {
      // One odd row must not cost the user the rest.
      row.reading = undefined;
    }
    if (idOf(row) !== idOf(before)) this.arrived.add(row);
    return row.reading !== before.reading || row.body !== before.body || row.key !== before.key;
  }

  private column(element: Element, rows: PageRow[]): Column {
    // The address changes before the old rows go, so it names a feed only once new rows come.
    let key = this.keys.get(element);
    if (key === undefined || rows.some((row) => this.arrived.has(row))) {
      const address = location.pathname + location.search;
      key = (this.site.feedKey ? this.site.feedKey(element, address) : address) ?? key ?? address;
      this.keys.set(element, key);
    }
    return { element, key, rows };
  }
}

function isDisplayed(element: Element | null): boolean {
  if (!element) return false;
  if (element.checkVisibility()) return true;
  // An element that only lends its children to its parent has no box of its own.
  return getComputedStyle(element).display === "contents" && isDisplayed(element.parentElement);
}
