import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { type Duration, DURATIONS } from "../storage/mutes";
import { MAX_NAME_LENGTH, typedSubject } from "../storage/subjects";
import { messageOf } from "./words";

export const DURATION_NAMES = Object.keys(DURATIONS) as Duration[];

export type Verb = "Mute" | "Follow";

interface Props {
  verb: Verb;
  /** Only a mute has a duration. */
  save: (typed: string, duration: Duration) => Promise<void>;
  initial?: string;
  preview?: (typed: string) => ComponentChild;
}

export function SubjectForm({ verb, save, initial = "", preview }: Props) {
  const [typed, setTyped] = useState(initial);
  const [duration, setDuration] = useState<Duration>("For a week");
  const [outcome, setOutcome] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    if (!typed.trim()) return;
    const state = verb === "Mute" ? `muted ${duration.toLowerCase()}` : "followed";
    save(typed, duration).then(
      () => {
        setTyped("");
        setOutcome(`“${typedSubject(typed).name}” is ${state}.`);
      },
      (error) => setOutcome(messageOf(error)),
    );
  }

  return (
    <form class="subject-form" onSubmit={submit}>
      {/* Above the field, which so stays where it is at the foot of the sidebar. */}
      {typed.trim() && preview?.(typed.trim())}
      <input
        type="text"
        aria-label={`Subject to ${verb.toLowerCase()}`}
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
      {verb === "Mute" && (
        <select
          aria-label="How long"
          value={duration}
          onChange={({ currentTarget }) => setDuration(currentTarget.value as Duration)}
        >
          {DURATION_NAMES.map((option) => (
            <option>{option}</option>
          ))}
        </select>
      )}
      <button class="pill">{verb}</button>
      <p class="faint" role="status">
        {outcome}
      </p>
    </form>
  );
}
