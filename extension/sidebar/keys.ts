export function isToggle({ code, altKey, shiftKey }: KeyboardEvent): boolean {
  return code === "KeyM" && altKey && shiftKey;
}

/** If a change removes the control that has the focus, the keyboard stays in the sidebar. */
export function keepingFocus(change: () => void): void {
  const focused = document.hasFocus() && document.activeElement;
  change();
  if (!focused || focused.isConnected) return;
  const heirs = [".undo button", "[aria-pressed=true]", "[aria-pressed]", ".toggle"];
  heirs
    .map((heir) => document.querySelector<HTMLElement>(heir))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}
