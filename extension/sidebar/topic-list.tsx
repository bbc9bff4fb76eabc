import type { Ref } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { command } from "./channel";
import { Icon } from "./icons";
import type { TopicView } from "./view";

interface Choosing {
  selection: string[];
  onChoose: (row: Element) => void;
  /** Whether the pointer or the keyboard is on the list. */
  isHeld: boolean;
  /** The size that a full bar stands for. */
  largest: number;
}

interface Props extends Pick<Choosing, "selection" | "onChoose"> {
  listRef: Ref<HTMLDivElement>;
  topics: TopicView[];
  origins: TopicView[];
  maxHeight?: number;
}

type SteadyRow = TopicView & { isGone?: boolean };

const ORIGIN_TITLES = { link: "Most shared links", author: "Loud authors" };

/** While held, every row keeps its place: new ones go last, and one that has gone leaves a gap. */
function useSteadyRows(topics: TopicView[], isHeld: boolean): SteadyRow[] {
  const rows = useRef<SteadyRow[]>(topics);
  if (!isHeld) return (rows.current = topics);
  const latest = new Map(topics.map((topic) => [topic.id, topic]));
  const kept = rows.current.map((row) => latest.get(row.id) ?? { ...row, size: 0, isGone: true });
  return (rows.current = [...new Set([...kept, ...topics])]);
}

function moveFocus(event: KeyboardEvent): void {
  const list = event.currentTarget as HTMLElement;
  const buttons = [...list.querySelectorAll<HTMLElement>("[aria-pressed]")].filter((button) =>
    button.checkVisibility({ visibilityProperty: true }),
  );
  const at = buttons.findIndex((button) => button.parentElement?.matches(":focus-within"));
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}

function Line({ topic, choosing }: { topic: TopicView; choosing: Choosing }) {
  const { id, label, size, unread, headline, isSelected, followId, stories } = topic;
  const labelId = useId();

  function choose(isAdding: boolean, event: Event) {
    const others = choosing.selection.filter((other) => other !== id);
    choosing.onChoose(event.currentTarget as Element);
    if (isSelected) command("select", others);
    else if (isAdding) command("select", [...others, id]);
    else command("pick", id);
  }

  function click(event: MouseEvent) {
    const isAdding = event.ctrlKey || event.metaKey || event.shiftKey;
    choose(isAdding, event);
    // The page takes the keyboard. Were it to do so itself, the click's own focus might come later.
    if (!isAdding && !isSelected && event.detail > 0) parent.focus();
  }

  /** Once a topic is chosen, the reader is reading, and the space bar pages. */
  function pageOnSpace(event: KeyboardEvent) {
    if (event.key !== " " || !isSelected) return;
    event.preventDefault();
    command("turnPage", event.shiftKey ? -1 : 1);
  }

  return (
    <div class={`line ${size && !unread ? "read" : ""}`}>
      <button aria-pressed={isSelected} onClick={click} onKeyDown={pageOnSpace}>
        <span class="title">
          {followId && <Icon name="star" />}
          <bdi id={labelId} class="label" title={label}>
            {label}
          </bdi>{" "}
          <span class="count">{size}</span>{" "}
          <span class="spoken">
            {size === 1 ? "post" : "posts"}
            {followId && ", followed"}
          </span>{" "}
          <span class={`unread ${unread < size ? "" : "spoken"}`}>
            {unread > 0 && <span>{unread} unread</span>}
          </span>
          {topic.kind === "topic" && (
            <span class="share" style={{ width: `${(100 * size) / choosing.largest}%` }} />
          )}
        </span>{" "}
        {headline && !stories.length && (
          <span class="headline" dir="auto" title={headline}>
            {headline}
          </span>
        )}
      </button>
      <input
        type="checkbox"
        aria-label="Add to selection"
        aria-describedby={labelId}
        title="Add to selection"
        checked={isSelected}
        onChange={(event) => choose(true, event)}
      />
    </div>
  );
}

/** At first a subject shows those of its stories that lead the whole feed. */
function TopicItem({ topic, choosing }: { topic: SteadyRow; choosing: Choosing }) {
  const [isOpen, setOpen] = useState<boolean>();
  const shown = topic.stories.filter((story) => story.isSelected || (isOpen ?? story.isLeading));
  const stories = useSteadyRows(shown, choosing.isHeld && isOpen === undefined);
  const isWhole = isOpen ?? shown.length === topic.stories.length;
  const more = topic.stories.length - shown.length;
  return (
    <li class={`${topic.kind} ${topic.isGone ? "gone" : ""}`}>
      <Line topic={topic} choosing={choosing} />
      {topic.stories.length > 0 && (
        <button
          class="twisty"
          aria-label={`Stories in ${topic.label}`}
          title={isWhole ? "Hide its stories" : "Show all its stories"}
          aria-expanded={isWhole}
          onClick={() => setOpen(!isWhole)}
        >
          {more > 0 && `+${more}`}
          <Icon name={isWhole ? "up" : "down"} />
        </button>
      )}
      {stories.length > 0 && (
        <ul class="stories">
          {stories.map((story) => (
            <li key={story.id} class={story.isGone ? "gone" : ""}>
              <Line topic={story} choosing={choosing} />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

function TopicItems({ topics, choosing }: { topics: TopicView[]; choosing: Choosing }) {
  return (
    <ul>
      {useSteadyRows(topics, choosing.isHeld).map((topic) => (
        <TopicItem key={topic.id} topic={topic} choosing={choosing} />
      ))}
    </ul>
  );
}

export function TopicList({ listRef, topics, origins, selection, maxHeight, onChoose }: Props) {
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasKeyboard, setKeyboard] = useState(false);
  const largest = Math.max(...topics.map(({ kind, size }) => (kind === "topic" ? size : 0)), 1);
  const choosing = { selection, onChoose, largest, isHeld: isPointedAt || hasKeyboard };
  return (
    <div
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
      <TopicItems topics={topics} choosing={choosing} />
      {Object.entries(ORIGIN_TITLES).map(([kind, title]) => {
        const rows = origins.filter((origin) => origin.kind === kind);
        return (
          rows.length > 0 && (
            <details key={kind} open>
              <summary>{title}</summary>
              <TopicItems topics={rows} choosing={choosing} />
            </details>
          )
        );
      })}
    </div>
  );
}
