import type { Detail } from "../backend/contract";
import type { Feed } from "../feed/feed";
import { CATCH_UP_POSTS } from "../page/catch-up";
import type { Timeline } from "../page/timeline";

const DETAILS: [Detail, string][] = [
  ["broader", "Broader"],
  ["normal", "Normal"],
  ["finer", "Finer"],
];

export function CatchUp({ timeline }: { timeline: Timeline }) {
  const run = timeline.catchingUp;
  const gathered = run ? Math.min(timeline.posts.total - run.from, CATCH_UP_POSTS) : 0;
  return (
    <div class="catch-up">
      {run && (
        <label>
          <span>
            Catching up: {gathered} of {CATCH_UP_POSTS}
          </span>
          <progress value={gathered} max={CATCH_UP_POSTS} />
        </label>
      )}
      <button
        key="button"
        class={run ? "pill" : "pill primary"}
        title={run ? undefined : `Read up to ${CATCH_UP_POSTS} posts ahead, then come back here`}
        onClick={() => (run ? run.stop() : void timeline.catchUp())}
      >
        {run ? "Stop" : "Catch up"}
      </button>
    </div>
  );
}

export function DetailChoice({ feed, onChange }: { feed: Feed; onChange: () => void }) {
  return (
    <div class="segments" role="radiogroup" aria-label="Detail">
      {DETAILS.map(([detail, name]) => (
        <label>
          <input
            type="radio"
            name="detail"
            checked={feed.detail === detail}
            onChange={() => {
              feed.detail = detail;
              onChange();
            }}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
