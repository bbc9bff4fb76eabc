import { count, moment } from "../sidebar/words";
import { type Correction, corrections, takeBack, unexpired } from "../storage/corrections";
import { useStored } from "./hooks";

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
