import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../sidebar/words";
import type { Stored } from "../storage/stored";

export function useStored<T>(record: Stored<T>): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const watching = new AbortController();
    record.watch(setValue, watching.signal);
    return () => watching.abort();
  }, [record]);
  return value;
}

/** Runs what the user asked for, and keeps what it said or why it failed. */
export function useOutcome(): [string, (action: () => Promise<string>) => void] {
  const [outcome, setOutcome] = useState("");
  return [outcome, (action) => void action().catch(messageOf).then(setOutcome)];
}
