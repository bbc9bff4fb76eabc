import type { Loading } from "../content/gate";

export const LOADING_NOTES: Record<Loading, string> = {
  idle: "That is all so far.",
  loading: "Loading…",
  exhausted: "The site sent no more posts.",
};

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
