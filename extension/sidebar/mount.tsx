import { render } from "preact";
import { browser } from "wxt/browser";
import type { ToPage } from "../backend/messages";
import { watchDialogs } from "../page/dialogs";
import { layoutFor, layoutStyles } from "../page/layout";
import { MARK_STYLES } from "../page/marks";
import { Session } from "../page/session";
import { styledShadow } from "../page/shadow";
import { themeStyles, watchTheme } from "../page/theme";
import { siteKey } from "../sites";
import type { Site } from "../sites/site";
import { listSite, type Settings, settings } from "../storage/settings";
import controls from "./controls.css?inline";
import { keepingFocus, listenForShortcuts } from "./keys";
import selection from "./selection.css?inline";
import { Sidebar } from "./sidebar";
import frame from "./sidebar.css?inline";
import topics from "./topics.css?inline";

/** Puts M3 into the page. When the signal aborts, the page is as it was. */
export function mountSidebar(site: Site, initial: Settings, signal: AbortSignal): void {
  const key = siteKey(location.hostname);
  const host = document.createElement("m3-sidebar");
  const root = styledShadow(host, controls + frame + topics + selection);
  const pageStyles = document.createElement("style");
  const session = new Session(site, initial, draw, signal);
  let theme = themeStyles(site.look);
  let layout = layoutFor(initial);
  let isCollapsed = initial.collapsed.includes(key);
  let isOpenOverPage = false;

  function draw(): void {
    if (signal.aborted) return;
    const isPrivate = site.privatePaths.test(location.pathname);
    const isOpen = !isPrivate && (layout.fits ? !isCollapsed : isOpenOverPage);
    session.isWatched = isOpen;
    const rules =
      MARK_STYLES + (site.look.styles ?? "") + theme + layoutStyles(site.look, layout, isOpen);
    if (pageStyles.textContent !== rules) pageStyles.textContent = rules;
    if (!host.isConnected) document.body.append(host);
    if (!pageStyles.isConnected) document.head.append(pageStyles);
    const sidebar = <Sidebar {...{ session, layout, isOpen, toggle, resize }} />;
    keepingFocus(root, () => render(!isPrivate && sidebar, root));
  }

  function toggle(): void {
    if (layout.fits) void listSite("collapsed", key, (isCollapsed = !isCollapsed));
    else isOpenOverPage = !isOpenOverPage;
    session.refresh();
  }

  function toggleAndFocus(): void {
    toggle();
    if (session.isWatched) root.querySelector<HTMLElement>(".toggle")?.focus();
  }

  function resize(width: number, isFinal: boolean): void {
    layout = layoutFor({ side: layout.side, width });
    if (isFinal) void settings.update(() => ({ width: layout.width }));
    draw();
  }

  const escape = () => session.escape() || (isOpenOverPage && toggle());
  listenForShortcuts(host, { toggle: toggleAndFocus, escape }, signal);

  const onMessage = ({ type }: ToPage) => void (type === "toggle-sidebar" && toggleAndFocus());
  browser.runtime.onMessage.addListener(onMessage);
  const relayOut = () => {
    layout = layoutFor(session.settings);
    session.refresh();
  };
  // Unlike the window, this also tells when a scroll bar comes or goes.
  visualViewport?.addEventListener("resize", relayOut, { signal });
  settings.watch((saved) => {
    session.settings = saved;
    isCollapsed = saved.collapsed.includes(key);
    relayOut();
  }, signal);
  watchTheme(() => {
    theme = themeStyles(site.look);
    draw();
  }, signal);

  // The site's picture viewer and dialogs use the whole window, our part included.
  watchDialogs((isOpen) => host.toggleAttribute("behind", isOpen), signal);

  signal.addEventListener("abort", () => {
    render(null, root);
    host.remove();
    pageStyles.remove();
    if (browser.runtime?.id) browser.runtime.onMessage.removeListener(onMessage);
  });
  draw();
}
