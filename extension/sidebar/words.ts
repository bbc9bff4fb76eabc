import type { Loading } from "../content/loader";

export const LOADING_NOTES: Record<Loading, string> = {
  idle: "That is all so far.",
  loading: "Loading…",
  exhausted: "The site sent no more posts.",
};

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** The time of day, with the day unless that is today. */
export function moment(time: number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = date.toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const hour = date.toLocaleTimeString(undefined, { timeStyle: "short" });
  return isToday ? hour : `${day}, ${hour}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
