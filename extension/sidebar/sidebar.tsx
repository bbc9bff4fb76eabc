import { useState } from "preact/hooks";
import { openOptions } from "../backend/messages";
import type { Layout } from "../page/layout";
import type { Session } from "../page/session";
import { BackendNotes } from "./backend-notes";
import { NoFeed } from "./empty";
import { ExportChoices } from "./export";
import { FeedView } from "./feed-view";
import { IconButton } from "./icons";
import { Resizer } from "./resizer";
import { count } from "./words";

interface Props {
  session: Session;
  layout: Layout;
  isOpen: boolean;
  toggle: () => void;
  resize: (width: number, isFinal: boolean) => void;
}

function ColumnChoice({ session }: { session: Session }) {
  const { present, active } = session;
  return (
    <select
      class="columns"
      aria-label="Column"
      value={active && present.indexOf(active)}
      onChange={({ currentTarget }) => {
        const chosen = present[currentTarget.selectedIndex];
        if (chosen) session.activate(chosen);
      }}
    >
      {present.map((timeline, index) => (
        <option value={index}>
          {timeline.column?.element.ariaLabel ?? `Column ${index + 1}`}
          {timeline.isFiltered && " (filtered)"}
        </option>
      ))}
    </select>
  );
}

export function Sidebar({ session, layout, isOpen, toggle, resize }: Props) {
  const [isExporting, setExporting] = useState(false);
  const { active, present, connection } = session;
  const size = active?.posts.byId.size ?? 0;
  const canExport = isOpen && Boolean(active?.feed.arrangement.topics.length);
  const classes = [layout.side, isOpen ? "open" : "collapsed", layout.fits ? "" : "floating"];
  return (
    <aside role="complementary" aria-label="Topics" lang="en" dir="ltr" class={classes.join(" ")}>
      <header>
        {isOpen && <h2>Topics</h2>}
        {isOpen && <span class="faint total">{size > 0 && count(size, "post")}</span>}
        {!isOpen && present.some(({ isFiltered }) => isFiltered) && (
          <span class="filtered">Filtered</span>
        )}
        {canExport && (
          <IconButton
            icon="export"
            label="Export"
            expanded={isExporting}
            onClick={() => setExporting(!isExporting)}
          />
        )}
        {isOpen && <IconButton icon="settings" label="Options" onClick={openOptions} />}
        <IconButton
          key="toggle"
          class="toggle"
          icon={isOpen ? "collapse" : "topics"}
          label={isOpen ? "Collapse sidebar" : "Expand sidebar"}
          expanded={isOpen}
          onClick={toggle}
        />
      </header>
      {isOpen && (
        <>
          {active && canExport && isExporting && (
            <ExportChoices feed={active.feed} done={() => setExporting(false)} />
          )}
          {present.length > 1 && <ColumnChoice session={session} />}
          {active?.posts.areReadable ? (
            <FeedView key={active.column?.key} session={session} timeline={active} />
          ) : (
            <NoFeed key={location.href} site={session.site} />
          )}
          <BackendNotes connection={connection} notices={active?.feed.overview.notices ?? []} />
          <Resizer layout={layout} resize={resize} />
        </>
      )}
    </aside>
  );
}
