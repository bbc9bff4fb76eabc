import type { Problem } from "../backend/contract";
import { pause } from "./pause";

/** Resolves to false if nothing came of it, and to a problem if it could not be done. */
export type Attempt = () => Promise<Problem | boolean>;

const RETRY_MS = 1500;
const RETRY_REFUSED_MS = 15_000;
const SLOW_ANSWER_MS = 1000;
const REST_MS = 500;

/** Keeps one kind of request going, one at a time, until nothing is left to ask. */
export class Errand {
  problem?: Problem;
  private isRunning = false;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private attempt: Attempt,
    private onChange: () => void,
    private signal: AbortSignal,
  ) {}

  /** There may be work. While the backend is in trouble, it waits for the next retry. */
  wake(): void {
    if (!this.isRunning && !this.retry) void this.run();
  }

  retryNow(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    this.wake();
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    // Not in the task that woke it: that one has a frame to draw.
    await pause(0);
    while (!this.signal.aborted) {
      const began = performance.now();
      const outcome = await this.attempt();
      if (this.signal.aborted || (outcome === false && !this.problem)) break;
      this.problem = typeof outcome === "object" ? outcome : undefined;
      this.onChange();
      if (this.problem) {
        const delay = this.problem.kind === "refused" ? RETRY_REFUSED_MS : RETRY_MS;
        this.retry = setTimeout(() => this.retryNow(), delay);
        break;
      }
      // On a long feed, scrolling should not keep the backend busy without a break.
      if (performance.now() - began > SLOW_ANSWER_MS) await pause(REST_MS);
    }
    this.isRunning = false;
  }
}
