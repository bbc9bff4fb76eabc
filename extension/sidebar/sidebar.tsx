import { useState } from "preact/hooks";
import { openOptions } from "../backend/messages";
import { BackendNotes } from "./backend-notes";
import { command } from "./channel";
import { NoFeed } from "./empty";
import { ExportChoices } from "./export-choices";
import { FeedPanel } from "./feed-panel";
import { IconButton } from "./icons";
import { Resizer } from "./resizer";
import { shapeOf, tabNote, type View } from "./view";
import { count } from "./words";

function ColumnChoice({ columns }: Pick<View, "columns">) {
  return (
    <select
      class="columns"
      aria-label="Column"
      value={columns.findIndex(({ isActive }) => isActive)}
      onChange={({ currentTarget }) => command("activate", currentTarget.selectedIndex)}
    >
      {columns.map(({ name, isFiltered }, index) => (
        <option value={index}>
          {name}
          {isFiltered && " (filtered)"}
        </option>
      ))}
    </select>
  );
}

export function Sidebar({ view }: { view: View }) {
  const [isExporting, setExporting] = useState(false);
  const { feed, columns } = view;
  const isOpen = view.state === "open";
  const canExport = feed?.topics.some(({ kind }) => kind === "topic");
  return (
    <aside aria-label="Topics" class={shapeOf(view)}>
      <header>
        {isOpen && <h2>Topics</h2>}
        {isOpen && <span class="faint total">{feed && count(feed.size, "post")}</span>}
        {!isOpen && (
          <span class="tab-note" role="status">
            {tabNote(view)}
          </span>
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
          onClick={() => command("toggle")}
        />
      </header>
      {isOpen && (
        <>
          {feed && canExport && isExporting && (
            <ExportChoices feed={feed} done={() => setExporting(false)} />
          )}
          {columns.length > 1 && <ColumnChoice columns={columns} />}
          {feed ? (
            <FeedPanel key={feed.key} feed={feed} view={view} />
          ) : (
            <NoFeed key={view.address} site={view.site} />
          )}
          <BackendNotes view={view} />
          <Resizer layout={view.layout} />
        </>
      )}
    </aside>
  );
}
