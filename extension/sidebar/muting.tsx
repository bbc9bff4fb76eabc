import { useState } from "preact/hooks";
import type { Timeline } from "../page/timeline";
import {
  addMutes,
  type Duration,
  DURATIONS,
  MAX_NAME_LENGTH,
  newMute,
  removeMute,
} from "../storage/mutes";
import { count, messageOf } from "./words";

export const DURATION_NAMES = Object.keys(DURATIONS) as Duration[];

export function MuteForm() {
  const [name, setName] = useState("");
  const [duration, setDuration] = useState<Duration>("For a week");
  const [outcome, setOutcome] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    if (!name.trim()) return;
    const mute = newMute(name, duration);
    addMutes([mute]).then(
      () => {
        setName("");
        setOutcome(`“${mute.name}” is muted ${duration.toLowerCase()}.`);
      },
      (error) => setOutcome(messageOf(error)),
    );
  }

  return (
    <form class="mute-form" onSubmit={submit}>
      <input
        type="text"
        aria-label="Subject to mute"
        placeholder="A subject, such as football"
        autocomplete="off"
        dir="auto"
        maxLength={MAX_NAME_LENGTH}
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <select
        aria-label="How long"
        value={duration}
        onChange={({ currentTarget }) => setDuration(currentTarget.value as Duration)}
      >
        {DURATION_NAMES.map((option) => (
          <option>{option}</option>
        ))}
      </select>
      <button class="pill">Mute</button>
      <p class="faint" role="status">
        {outcome}
      </p>
    </form>
  );
}

/** Only the mutes that caught something here: the site can read whatever the sidebar shows. */
export function MutedList({ timeline: { verdicts } }: { timeline: Timeline }) {
  const [isTyping, setTyping] = useState(false);
  const caught = [...Map.groupBy(verdicts.values(), ({ mute }) => mute)];
  return (
    <>
      {caught.length > 0 && (
        <ul class="muted" aria-label="Muted here">
          {caught.map(([mute, posts], index) => (
            <li key={mute.id}>
              <span id={`muted-${index}`} class="faint">
                Muted: <bdi>{mute.name}</bdi>, {count(posts.length, "post")}
              </span>
              <button
                class="link"
                aria-describedby={`muted-${index}`}
                onClick={() => void removeMute(mute.id)}
              >
                Unmute
              </button>
            </li>
          ))}
        </ul>
      )}
      <button class="link quiet" aria-expanded={isTyping} onClick={() => setTyping(!isTyping)}>
        Mute a subject…
      </button>
      {isTyping && <MuteForm />}
    </>
  );
}
