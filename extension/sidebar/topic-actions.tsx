import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isSubject } from "../feed/shown-topic";
import { MAX_NAME_LENGTH } from "../storage/subjects";
import { command, request } from "./channel";
import { DURATION_NAMES } from "./subject-form";
import type { TopicView } from "./view";
import { messageOf } from "./words";

type Action = "Mute" | "Rename" | "Merge";

export function TopicActions({ rows }: { rows: TopicView[] }) {
  const [action, setAction] = useState<Action>();
  const [failure, setFailure] = useState("");
  const box = useRef<HTMLDivElement>(null);
  const selected = rows.filter(({ isSelected }) => isSelected);
  const named = rows.filter(({ kind }) => kind === "topic");
  const [first, ...rest] = named.filter(({ isSelected }) => isSelected);
  const others = named.filter((topic) => topic !== first);
  const hasSubject = selected.some(isSubject);
  const followIds = selected.flatMap(({ followId }) => followId ?? []);
  const actions = [
    hasSubject && "Mute",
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

  function attempt(work: Promise<unknown>) {
    work.catch((error) => setFailure(messageOf(error)));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const [field] = (event.currentTarget as HTMLFormElement).elements;
    const value = (field as HTMLInputElement).value.trim();
    if (first && action === "Rename" && value) attempt(request("rename", first.id, value));
    if (first && action === "Merge" && value) attempt(request("merge", [value], first.id));
    close();
  }

  function begin(chosen: Action) {
    const restIds = rest.map(({ id }) => id);
    if (chosen === "Merge" && first && rest.length) attempt(request("merge", restIds, first.id));
    else setAction(chosen === action ? undefined : chosen);
  }

  return (
    <div class="actions" ref={box} onKeyDown={closeOnEscape}>
      <div class="choices">
        <button class="pill" onClick={() => command("markRead")}>
          Mark read
        </button>
        {followIds.length > 0 ? (
          <button class="pill" onClick={() => followIds.forEach((id) => command("unfollow", id))}>
            Unfollow
          </button>
        ) : (
          hasSubject && (
            <button class="pill" onClick={() => attempt(request("followSelection"))}>
              Follow
            </button>
          )
        )}
        {selected.some(({ kind }) => kind === "link" || kind === "author") && (
          <button
            class="pill"
            title="Fold these posts for this visit"
            onClick={() => command("foldSelection")}
          >
            Fold
          </button>
        )}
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
            <button class="pill" onClick={() => attempt(request("muteSelection", duration))}>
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
