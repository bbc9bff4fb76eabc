import type { Detail } from "../backend/contract";
import { CATCH_UP_POSTS } from "../content/catch-up";
import { command } from "./channel";
import type { FeedView } from "./view";
import { LOADING_NOTES, moment } from "./words";

const DETAILS: [Detail, string][] = [
  ["broader", "Broader"],
  ["normal", "Normal"],
  ["finer", "Finer"],
];

function newsLine({ news, unread }: FeedView): string {
  if (news) return `${news.size || "Nothing"} new since ${moment(news.since)}`;
  return unread ? `${unread} to read` : "All read";
}

/** What is new since the last visit, and the way to gather the rest of it. */
export function CatchUp({ feed }: { feed: FeedView }) {
  const { catchUp: run, news } = feed;
  const isCaughtUp = news?.isComplete;
  const goal = news && !isCaughtUp ? "as far as your last visit" : `${CATCH_UP_POSTS} posts ahead`;
  return (
    <div class="catch-up">
      {run ? (
        <label>
          <span>
            {run.isWaiting ? "Waiting for the site…" : `Catching up: ${run.gathered} posts`}
          </span>
          <progress value={run.gathered} max={CATCH_UP_POSTS} />
        </label>
      ) : (
        <p class="news">{newsLine(feed)}</p>
      )}
      <button
        key="button"
        class={run || isCaughtUp ? "pill" : "pill primary"}
        title={run ? undefined : `Read ${goal}, then come back here`}
        onClick={() => command(run ? "stopCatchUp" : "catchUp")}
      >
        {run ? "Stop" : isCaughtUp ? "Read older" : "Catch up"}
      </button>
      <p class="faint" role="status">
        {!feed.selection && feed.loading === "exhausted" && LOADING_NOTES.exhausted}
      </p>
    </div>
  );
}

export function ReadControls({ hidesRead, putAway }: { hidesRead: boolean; putAway: number }) {
  return (
    <div class="read-controls">
      <label>
        <input
          type="checkbox"
          role="switch"
          checked={hidesRead}
          onChange={({ currentTarget }) => command("hideRead", currentTarget.checked)}
        />
        Hide read{putAway > 0 && ` (${putAway})`}
      </label>
      <button class="link" onClick={() => command("markAllRead")}>
        Mark all read
      </button>
    </div>
  );
}

export function Undo({ corrected }: Pick<FeedView, "corrected">) {
  return (
    <div class="undo" role="status">
      {corrected}
      {corrected && (
        <button class="link" onClick={() => command("undo")}>
          Undo
        </button>
      )}
    </div>
  );
}

export function DetailChoice({ chosen }: { chosen: Detail }) {
  return (
    <div class="segments" role="radiogroup" aria-label="Detail">
      {DETAILS.map(([detail, name]) => (
        <label>
          <input
            type="radio"
            name="detail"
            checked={detail === chosen}
            onChange={() => command("setDetail", detail)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
