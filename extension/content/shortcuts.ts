import { isToggle } from "../sidebar/keys";
import { hasOpenDialog } from "./dialogs";

interface Shortcuts {
  toggle: () => void;
  escape: () => void;
  /** Returns whether it took the step, which the site then must not. */
  step: (direction: 1 | -1) => boolean;
}

const STEPS: Record<string, 1 | -1> = { j: 1, k: -1 };
const FIELD = "textarea, input:not([type=checkbox], [type=radio])";

/** For keys pressed on the page. Those pressed in the sidebar never leave its frame. */
export function listenForShortcuts(shortcuts: Shortcuts, signal: AbortSignal): void {
  function onKey(event: KeyboardEvent): void {
    if (!event.isTrusted || event.defaultPrevented || event.isComposing) return;
    const target = event.composedPath()[0] as Partial<HTMLElement>;
    const isTheSites = () => target.isContentEditable || target.matches?.(FIELD) || hasOpenDialog();
    const direction = !event.ctrlKey && !event.metaKey && !event.altKey && STEPS[event.key];
    if (isToggle(event) && !isTheSites()) {
      event.preventDefault();
      shortcuts.toggle();
    } else if (event.key === "Escape" && !isTheSites()) {
      shortcuts.escape();
    } else if (direction && !isTheSites() && shortcuts.step(direction)) {
      event.stopPropagation();
    }
  }

  addEventListener("keydown", onKey, { capture: true, signal });
}
