import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { type Duration, DURATIONS, MAX_NAME_LENGTH, typedMute } from "../storage/mutes";
import { messageOf } from "./words";

export const DURATION_NAMES = Object.keys(DURATIONS) as Duration[];

interface Props {
  mute: (typed: string, duration: Duration) => Promise<void>;
  initial?: string;
  preview?: (typed: string) => ComponentChild;
}

export function MuteForm({ mute, initial = "", preview }: Props) {
  const [typed, setTyped] = useState(initial);
  const [duration, setDuration] = useState<Duration>("For a week");
  const [outcome, setOutcome] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    if (!typed.trim()) return;
    mute(typed, duration).then(
      () => {
        setTyped("");
        setOutcome(`“${typedMute(typed, duration).name}” is muted ${duration.toLowerCase()}.`);
      },
      (error) => setOutcome(messageOf(error)),
    );
  }

  return (
    <form class="mute-form" onSubmit={submit}>
      {/* Above the field, which so stays where it is at the foot of the sidebar. */}
      {typed.trim() && preview?.(typed.trim())}
      <input
        type="text"
        aria-label="Subject to mute"
        placeholder="A subject, @author or site.com"
        autocomplete="off"
        dir="auto"
        maxLength={MAX_NAME_LENGTH}
        value={typed}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setOutcome("");
        }}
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
