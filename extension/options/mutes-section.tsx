import { useRef } from "preact/hooks";
import { download } from "../sidebar/download";
import { SubjectForm } from "../sidebar/subject-form";
import { count } from "../sidebar/words";
import { addMutes, inForce, mutes, muteTyped, removeMute } from "../storage/mutes";
import { fromMutesFile, toMutesFile } from "../storage/mutes-file";
import { titleOf } from "../storage/subjects";
import { useOutcome, useStored } from "./hooks";

const MAX_FILE_BYTES = 4_000_000;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function importFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) return "That file is too large to be a list of mutes.";
  // Unlike file.text(), this follows the byte order mark of a file that an editor saved as UTF-16.
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("That file could not be read."));
    reader.readAsText(file);
  });
  const found = fromMutesFile(text);
  await addMutes(found, "whichever is later");
  const current = inForce(found).length;
  const expired = found.length > current ? ` ${found.length - current} had expired.` : "";
  return `Imported ${count(current, "mute")}.${expired}`;
}

export function MutesSection() {
  const list = inForce(useStored(mutes)?.mutes ?? []);
  const [outcome, attempt] = useOutcome();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <section aria-labelledby="mutes">
      <h2 id="mutes">Muted subjects</h2>
      <p class="faint">
        A mute matches by meaning, on every site. It stores the subject, never a post's words.
      </p>
      <ul class="rows">
        {list.map((mute) => (
          <li key={mute.id}>
            <bdi>{titleOf(mute)}</bdi>
            {mute.alias && <bdi class="faint">({mute.name})</bdi>}
            <span class="faint">
              {mute.until ? `until ${dates.format(new Date(mute.until))}` : "for good"}
            </span>
            <button
              class="link"
              aria-label={`Remove ${titleOf(mute)}`}
              onClick={() => void removeMute(mute.id)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      <SubjectForm verb="Mute" save={muteTyped} />
      <div class="choices">
        <button class="pill" onClick={() => download("m3-mutes.json", toMutesFile(list))}>
          Export mutes
        </button>
        <button class="pill" onClick={() => picker.current?.click()}>
          Import mutes
        </button>
        <input
          ref={picker}
          type="file"
          accept=".json,application/json"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) attempt(() => importFile(file));
            currentTarget.value = "";
          }}
        />
      </div>
      <p class="faint" role="status">
        {outcome}
      </p>
    </section>
  );
}
