import { useEffect, useRef, useState } from "preact/hooks";
import { command } from "./channel";
import { Icon } from "./icons";

/** `query` is what the feed is narrowed by, which lags behind the typing. */
export function SearchField({ query }: { query: string }) {
  const [typed, setTyped] = useState(query);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!query && !field.current?.matches(":focus")) setTyped("");
  }, [query]);

  function search(text: string) {
    setTyped(text);
    command("search", text);
  }

  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || !typed) return;
    event.preventDefault();
    search("");
  }

  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={field}
        type="search"
        aria-label="Search topics and posts"
        placeholder="Search topics and posts"
        autocomplete="off"
        dir="auto"
        value={typed}
        onInput={({ currentTarget }) => search(currentTarget.value)}
        onKeyDown={clearOnEscape}
      />
    </label>
  );
}
