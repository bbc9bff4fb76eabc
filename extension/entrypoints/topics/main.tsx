import { render } from "preact";
import { command, listen } from "../../sidebar/channel";
import { isToggle, keepingFocus } from "../../sidebar/keys";
import { Sidebar } from "../../sidebar/sidebar";

listen(
  (view) => {
    document.documentElement.style.cssText = view.theme;
    keepingFocus(() => render(view.state !== "absent" && <Sidebar view={view} />, document.body));
  },
  () => document.querySelector<HTMLElement>(".toggle")?.focus(),
);

// As the event bubbles, so that a field gets its turn first.
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing) return;
  if (event.key === "Escape") command("escape");
  if (!isToggle(event)) return;
  event.preventDefault();
  command("toggle");
});
