const DIALOG = "[aria-modal=true], [role=dialog], [role=menu], dialog[open]";
const CHECK_AFTER_MS = 150;
const CHECKS_AFTER_INPUT = 4;

export function hasOpenDialog(): boolean {
  return [...document.querySelectorAll(DIALOG)].some(
    (dialog) =>
      dialog.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      // Others, such as a chat window, stay open beside the feed.
      (!dialog.matches("[role=dialog]:not([aria-modal=true])") || dialog.matches(":focus-within")),
  );
}

/** Looks after each click or change of focus, and for as long as a dialog is open. */
export function watchDialogs(onChange: (isOpen: boolean) => void, signal: AbortSignal): void {
  let isOpen = false;
  let checksLeft = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function check(): void {
    timer = undefined;
    if (signal.aborted) return;
    if (hasOpenDialog() !== isOpen) onChange((isOpen = !isOpen));
    if (isOpen || --checksLeft > 0) timer = setTimeout(check, CHECK_AFTER_MS);
  }

  function checkSoon(): void {
    checksLeft = CHECKS_AFTER_INPUT;
    timer ??= setTimeout(check, CHECK_AFTER_MS);
  }

  for (const type of ["click", "focusin", "popstate"]) {
    addEventListener(type, checkSoon, { capture: true, signal });
  }
}
