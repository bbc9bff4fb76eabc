import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShownTopic } from "../feed/arrangement";
import { type Corrections, merge, rename } from "../feed/corrections";
import { addMutes, type Duration, MAX_NAME_LENGTH, newMute } from "../storage/mutes";
import type { FeedProps } from "./feed-view";
import { DURATION_NAMES } from "./muting";
import { messageOf } from "./words";

interface Props extends FeedProps {
  topics: ShownTopic[];
  correct: (what: string, corrections: Corrections) => void;
}

type Action = "Mute" | "Rename" | "Merge";

export function TopicActions({ session, timeline: { feed }, topics, correct }: Props) {
  const [action, setAction] = useState<Action>();
  const [failure, setFailure] = useState("");
  const box = useRef<HTMLDivElement>(null);
  const named = topics.filter(({ sources }) => sources.length);
  const [first, ...rest] = named;
  const others = feed.arrangement.topics.filter((topic) => topic.sources.length && topic !== first);
  const actions = [
    first && "Mute",
    first && !rest.length && "Rename",
    first && others.length && "Merge",
  ];

  useLayoutEffect(() => {
    const field = box.current?.querySelector<HTMLElement>(".step :is(input, select, button)");
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }, [action]);

  function close() {
    box.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    setAction(undefined);
  }

  function closeOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || !action) return;
    event.preventDefault();
    close();
  }

  function markRead() {
    for (const entry of topics.flatMap(({ entries }) => entries)) entry.seen = true;
    session.refresh();
  }

  function mute(duration: Duration) {
    const added = named.map(({ label, sources }) => {
      const titles = sources.flatMap(({ wikipedia }) => wikipedia?.title ?? []);
      const muted = newMute(label, duration, titles);
      for (const { id } of sources) feed.mutedTopics.set(id, muted.id);
      return muted;
    });
    addMutes(added).then(session.refresh, (error) => setFailure(messageOf(error)));
  }

  function mergeInto(target: ShownTopic, merged: ShownTopic[]) {
    const corrections = merged.reduce((all, { id }) => merge(all, id, target.id), feed.corrections);
    correct("Merged.", corrections);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const value = (
      (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement
    ).value.trim();
    const other = others.find(({ id }) => id === value);
    if (first && action === "Rename" && value)
      correct("Renamed.", rename(feed.corrections, first.id, value));
    if (first && action === "Merge" && other) mergeInto(first, [other]);
    close();
  }

  function begin(chosen: Action) {
    if (chosen === "Merge" && first && rest.length) mergeInto(first, rest);
    else setAction(chosen === action ? undefined : chosen);
  }

  return (
    <div class="actions" ref={box} onKeyDown={closeOnEscape}>
      <div class="choices">
        <button class="pill" onClick={markRead}>
          Mark read
        </button>
        {(actions.filter(Boolean) as Action[]).map((name) => (
          <button
            key={name}
            class="pill"
            aria-expanded={action === name}
            onClick={() => begin(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {action === "Mute" && (
        <div class="step choices" role="group" aria-label="How long">
          {DURATION_NAMES.map((duration) => (
            <button class="pill" onClick={() => mute(duration)}>
              {duration}
            </button>
          ))}
        </div>
      )}
      {action === "Rename" && (
        <form class="step" onSubmit={submit}>
          <input
            type="text"
            aria-label="New name"
            autocomplete="off"
            dir="auto"
            maxLength={MAX_NAME_LENGTH}
            defaultValue={first?.label}
          />
          <button class="pill primary">Save</button>
        </form>
      )}
      {action === "Merge" && (
        <form class="step" onSubmit={submit}>
          <select aria-label="Merge with">
            {others.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
          <button class="pill primary">Save</button>
        </form>
      )}
      {failure && <p role="alert">{failure}</p>}
    </div>
  );
}
