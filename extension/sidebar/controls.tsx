import type { Detail } from "../backend/contract";
import { CATCH_UP_POSTS } from "../content/catch-up";
import { command } from "./channel";

const DETAILS: [Detail, string][] = [
  ["broader", "Broader"],
  ["normal", "Normal"],
  ["finer", "Finer"],
];

export function CatchUp({ gathered }: { gathered?: number }) {
  const isRunning = gathered !== undefined;
  return (
    <div class="catch-up">
      {isRunning && (
        <label>
          <span>
            Catching up: {gathered} of {CATCH_UP_POSTS}
          </span>
          <progress value={gathered} max={CATCH_UP_POSTS} />
        </label>
      )}
      <button
        key="button"
        class={isRunning ? "pill" : "pill primary"}
        title={
          isRunning ? undefined : `Read up to ${CATCH_UP_POSTS} posts ahead, then come back here`
        }
        onClick={() => command(isRunning ? "stopCatchUp" : "catchUp")}
      >
        {isRunning ? "Stop" : "Catch up"}
      </button>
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
