import { useState } from "preact/hooks";
import { count, moment } from "../sidebar/words";
import { type Correction, corrections, takeBack, unexpired } from "../storage/corrections";
import { forgetEverything } from "../storage/memory";
import { settings } from "../storage/settings";
import { KEPT_DAYS } from "../storage/visits";
import { useOutcome, useStored } from "./hooks";

function describe(correction: Correction): string {
  const { label, posts } = correction.topic;
  if (correction.kind === "rename") return `“${label}” is named “${correction.name}”`;
  if (correction.kind === "merge") return `“${label}” is merged into “${correction.into.label}”`;
  return `${count(posts.length, "post")} taken out of “${label}”`;
}

export function CorrectionsSection() {
  const list = unexpired(useStored(corrections)?.corrections ?? []).reverse();
  return (
    <section aria-labelledby="corrections">
      <h2 id="corrections">Corrections</h2>
      <p class="faint">The names, merges and removals that you made in the sidebar.</p>
      <ul class="rows">
        {[...Map.groupBy(list, ({ id }) => id)].map(([id, stroke]) => (
          <li key={id}>
            <span id={id}>{stroke.map(describe).join(", ")}</span>
            <span class="faint">{stroke[0] && moment(stroke[0].made)}</span>
            <button class="link" aria-describedby={id} onClick={() => void takeBack(id)}>
              Take back
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function MemorySection() {
  const saved = useStored(settings);
  const [isAsking, setAsking] = useState(false);
  const [outcome, attempt] = useOutcome();

  async function forget() {
    setAsking(false);
    await forgetEverything();
    return "Forgotten.";
  }

  return (
    <section aria-labelledby="memory">
      <h2 id="memory">Memory</h2>
      <label class="switch">
        <input
          type="checkbox"
          checked={saved?.remembers}
          onChange={({ currentTarget: { checked } }) =>
            void settings.update(() => ({ remembers: checked }))
          }
        />
        Remember visits, read posts and corrections
      </label>
      <p class="faint">
        Posts are remembered for {KEPT_DAYS} days, by salted hashes of their ids and never by their
        words. Nothing is kept from a private window.
      </p>
      {isAsking && (
        <p>This erases visits, read marks, corrections and follows. Mutes and settings stay.</p>
      )}
      <div class="choices">
        <button class="pill" aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
          Forget everything
        </button>
        {isAsking && (
          <button class="pill primary" onClick={() => attempt(forget)}>
            Yes, forget
          </button>
        )}
      </div>
      <p class="faint" role="status">
        {outcome}
      </p>
    </section>
  );
}
