import { hasOpenDialog } from "../page/dialogs";

interface Shortcuts {
  toggle: () => void;
  escape: () => void;
}

const FIELD = "textarea, input:not([type=checkbox], [type=radio])";

/**
 * To the site, a letter typed in our fields looks like one typed on the page, and may be a shortcut:
 * "l" likes a post. Some sites listen at the window, so this must be called before their scripts run.
 */
export function shieldTyping(signal: AbortSignal): void {
  const shield = (event: KeyboardEvent) => {
    const isOurs = event.target instanceof Element && event.target.matches("m3-sidebar");
    if (isOurs && event.key?.length === 1 && !isToggle(event)) event.stopImmediatePropagation();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    addEventListener(type, shield, { capture: true, signal });
  }
}

export function listenForShortcuts(
  host: HTMLElement,
  shortcuts: Shortcuts,
  signal: AbortSignal,
): void {
  function onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing) return;
    const target = event.composedPath()[0] as Partial<HTMLElement>;
    const isTheSites = () =>
      event.target !== host &&
      (target.isContentEditable || target.matches?.(FIELD) || hasOpenDialog());
    if (isToggle(event) && !isTheSites()) {
      event.preventDefault();
      shortcuts.toggle();
    } else if (event.key === "Escape" && !isTheSites()) {
      shortcuts.escape();
    }
  }

  // Inside the sidebar, a field gets its turn first, and the site gets none.
  host.addEventListener("keydown", onKey);
  host.addEventListener("keydown", (event) => event.stopPropagation());
  addEventListener("keydown", (event) => event.target !== host && onKey(event), {
    capture: true,
    signal,
  });
}

/** If a change removes the control that has the focus, the keyboard stays in the sidebar. */
export function keepingFocus(root: HTMLElement, change: () => void): void {
  const focused = (root.getRootNode() as ShadowRoot).activeElement;
  change();
  if (!focused || focused.isConnected) return;
  const heirs = [".undo button", "[aria-pressed=true]", "[aria-pressed]", ".toggle"];
  heirs
    .map((heir) => root.querySelector<HTMLElement>(heir))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

function isToggle({ code, altKey, shiftKey }: KeyboardEvent): boolean {
  return code === "KeyM" && altKey && shiftKey;
}
