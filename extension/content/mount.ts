import { browser } from "wxt/browser";
import { onAbort, type ToPage } from "../backend/messages";
import { ReadingHistory } from "../feed/history";
import type { FrameCommands } from "../sidebar/channel";
import type { View } from "../sidebar/view";
import { siteKey } from "../sites";
import type { Site } from "../sites/site";
import { listSite, type Settings, settings } from "../storage/settings";
import { isPrivateWindow } from "../storage/stored";
import { watchDialogs } from "./dialogs";
import { type FeedCommands, feedCommands } from "./feed-commands";
import { type Browsing, feedView } from "./feed-view";
import { Frame } from "./frame";
import { listenForShortcuts } from "./shortcuts";
import { layoutFor, layoutStyles } from "./layout";
import { MARK_STYLES } from "./marks";
import { Session } from "./session";
import { stepOverHidden } from "./stepping";
import { themeOf, watchTheme } from "./theme";

/** Puts M3 into the page. When the signal aborts, the page is as it was. */
export async function mountSidebar(
  site: Site,
  initial: Settings,
  signal: AbortSignal,
): Promise<void> {
  const key = siteKey(location.hostname);
  const history = await ReadingHistory.open(key, signal);
  if (signal.aborted) return;
  const pageStyles = document.createElement("style");
  const session = new Session(site, initial, history, draw, signal);
  const frame = new Frame(() => ({ ...commands, ...front?.commands }), session.refresh);
  let front: { browsing: Browsing; commands: FeedCommands } | undefined;
  let theme = themeOf(site.look);
  let layout = layoutFor(initial);
  let isCollapsed = initial.collapsed.includes(key);
  let isOpenOverPage = false;

  const commands: FrameCommands = {
    toggle() {
      if (layout.fits) void listSite("collapsed", key, (isCollapsed = !isCollapsed));
      else isOpenOverPage = !isOpenOverPage;
    },
    escape() {
      if (!session.escape() && isOpenOverPage) toggle();
    },
    pick(id) {
      front?.commands.select([id]);
      isOpenOverPage = false;
    },
    resize(width, isFinal) {
      layout = layoutFor({ side: layout.side, width });
      if (isFinal) void settings.update(() => ({ width: layout.width }));
    },
    activate: (column) => void (session.active = session.present[column] ?? session.active),
  };

  function draw(): void {
    if (signal.aborted) return;
    const isPrivate = site.privatePaths.test(location.pathname);
    const isOpen = !isPrivate && (layout.fits ? !isCollapsed : isOpenOverPage);
    session.isWatched = isOpen;
    const rules = `${MARK_STYLES} ${site.look.styles ?? ""}
      m3-sidebar, m3-stub, m3-end { ${theme} } ${layoutStyles(site.look, layout, isOpen)}`;
    if (pageStyles.textContent !== rules) pageStyles.textContent = rules;
    if (!pageStyles.isConnected) document.head.append(pageStyles);
    frame.show(viewOf(isPrivate ? "absent" : isOpen ? "open" : "collapsed"));
  }

  function viewOf(state: View["state"]): View {
    const { active, present, connection, wishes } = session;
    if (active && active !== front?.browsing.timeline) {
      const browsing = { timeline: active };
      front = { browsing, commands: feedCommands(browsing, () => session.settings.remembers) };
    }
    return {
      theme,
      layout,
      state,
      site: site.name,
      address: location.href,
      problem: connection.problem,
      status: connection.status,
      failsToMute: wishes.mutes.isInUse && !connection.canMute,
      hidesRead: wishes.hidesRead,
      isPrivateWindow: isPrivateWindow(),
      columns: present.map((timeline, index) => ({
        name: timeline.column?.element.ariaLabel ?? `Column ${index + 1}`,
        isActive: timeline === active,
        isFiltered: timeline.feed.isFiltered,
      })),
      feed:
        state === "open" && front && active?.posts.areReadable
          ? feedView(front.browsing)
          : undefined,
    };
  }

  function toggle(): void {
    commands.toggle();
    session.refresh();
    if (session.isWatched) frame.focus();
  }

  function step(direction: 1 | -1): boolean {
    const focused = session.present.find(({ column }) => column?.element.matches(":focus-within"));
    const rows = (focused ?? session.active)?.rows ?? [];
    return site.focusable !== undefined && stepOverHidden(rows, site.focusable, direction);
  }

  function escape(): void {
    commands.escape();
    session.refresh();
  }

  listenForShortcuts({ toggle, escape, step }, signal);
  const onMessage = ({ type }: ToPage) => void (type === "toggle-sidebar" && toggle());
  browser.runtime.onMessage.addListener(onMessage);
  onAbort(signal, () => browser.runtime.onMessage.removeListener(onMessage));
  const relayOut = () => {
    layout = layoutFor(session.settings);
    session.refresh();
  };
  // Unlike the window, this also tells when a scroll bar comes or goes.
  visualViewport?.addEventListener("resize", relayOut, { signal });
  settings.watch((saved) => {
    session.useSettings(saved);
    isCollapsed = saved.collapsed.includes(key);
    relayOut();
  }, signal);
  watchTheme(() => {
    theme = themeOf(site.look);
    draw();
  }, signal);

  // The site's picture viewer and dialogs use the whole window, our part included.
  watchDialogs((isOpen) => frame.host.toggleAttribute("behind", isOpen), signal);

  signal.addEventListener("abort", () => {
    frame.remove();
    pageStyles.remove();
  });
  draw();
}
