import { useState } from "preact/hooks";
import { forgetEverything } from "../storage/memory";
import { settings } from "../storage/settings";
import { KEPT_DAYS } from "../storage/visits";
import { useOutcome, useStored } from "./hooks";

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
