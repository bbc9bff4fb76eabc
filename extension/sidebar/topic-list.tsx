import type { Ref } from "preact";
import { useRef, useState } from "preact/hooks";
import type { TopicView } from "./view";

interface Props {
  listRef: Ref<HTMLUListElement>;
  topics: TopicView[];
  selection: string[];
  maxHeight?: number;
  select: (ids: string[], row: Element) => void;
}

/** While held, every row keeps its place: new topics go last, and one that has gone leaves a gap. */
function useSteadyRows(topics: TopicView[], isHeld: boolean): TopicView[] {
  const rows = useRef(topics);
  if (!isHeld) return (rows.current = topics);
  const latest = new Map(topics.map((topic) => [topic.id, topic]));
  const kept = rows.current.map((row) => latest.get(row.id) ?? { ...row, size: 0 });
  return (rows.current = [...new Set([...kept, ...topics])]);
}

function moveFocus(event: KeyboardEvent): void {
  const list = event.currentTarget as HTMLElement;
  const buttons = [...list.querySelectorAll<HTMLElement>("li:not(.gone) button")];
  const at = buttons.findIndex((button) => button.parentElement?.matches(":focus-within"));
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}

export function TopicList({ listRef, topics, selection, maxHeight, select }: Props) {
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasKeyboard, setKeyboard] = useState(false);
  const rows = useSteadyRows(topics, isPointedAt || hasKeyboard);
  const largest = Math.max(...rows.filter((row) => row.isNamed).map((row) => row.size), 1);

  function choose(id: string, isAdding: boolean, event: Event) {
    const others = selection.filter((other) => other !== id);
    const ids = selection.includes(id) ? others : [...(isAdding ? others : []), id];
    select(ids, event.currentTarget as Element);
  }

  return (
    <ul
      ref={listRef}
      class={`topics ${selection.length ? "choosing" : ""} ${maxHeight ? "shared" : ""}`}
      style={{ maxHeight: maxHeight ? `${maxHeight}px` : undefined }}
      onPointerMove={({ pointerType }) => setPointedAt(pointerType !== "touch")}
      onPointerLeave={() => setPointedAt(false)}
      onFocusIn={({ target }) => setKeyboard((target as Element).matches(":focus-visible"))}
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node) || setKeyboard(false)
      }
      onKeyDown={moveFocus}
    >
      {rows.map(({ id, label, size, unread, isNamed }, index) => (
        <li key={id} class={`${size ? "" : "gone"} ${isNamed ? "" : "rest"}`}>
          <button
            aria-pressed={selection.includes(id)}
            onClick={(event) => choose(id, event.ctrlKey || event.metaKey || event.shiftKey, event)}
          >
            <bdi id={`topic-${index}`} class="label" title={label}>
              {label}
            </bdi>{" "}
            <span class="count">{size}</span>{" "}
            <span class="spoken">{size === 1 ? "post" : "posts"}</span>{" "}
            <span class="unread">{unread > 0 && <span>{unread} unread</span>}</span>
            {isNamed && <span class="share" style={{ width: `${(100 * size) / largest}%` }} />}
          </button>
          <input
            type="checkbox"
            aria-label="Add to selection"
            aria-describedby={`topic-${index}`}
            title="Add to selection"
            checked={selection.includes(id)}
            onChange={(event) => choose(id, true, event)}
          />
        </li>
      ))}
    </ul>
  );
}
