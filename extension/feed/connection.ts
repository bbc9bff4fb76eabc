import type { Endpoints, Method, Problem, Status } from "../backend/contract";
import { ask } from "../backend/messages";
import { Errand } from "./errand";
import type { Feed } from "./feed";
import type { Muting } from "./muting";

export interface Needs {
  method(): Method;
  isWatched(): boolean;
  /** The feeds whose topics someone is looking at. */
  toOrganize(): Feed[];
  toMute(): Feed[];
  onChange(): void;
}

interface Request<E extends keyof Endpoints> {
  body: Endpoints[E]["body"];
  accept: (answer: Endpoints[E]["answer"]) => void;
}

const STATUS_EVERY_MS = 10_000;
const PROGRESS_EVERY_MS = 2000;

/** Keeps the feeds' topics and mutes up to date with the backend, and outlasts its absences. */
export class Connection {
  status?: Status;
  private statusDue = 0;
  /** Rises when Wikipedia becomes ready, after which every feed is worth organising afresh. */
  private knowledge = 0;
  private errands: Errand[];

  constructor(
    private needs: Needs,
    private muting: Muting,
    signal: AbortSignal,
  ) {
    const attempts = [() => this.checkStatus(), () => this.organize(), () => this.match()];
    this.errands = attempts.map((attempt) => new Errand(attempt, () => needs.onChange(), signal));
    const timer = setInterval(() => this.errands[0]?.wake(), PROGRESS_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get problem(): Problem | undefined {
    return this.errands.find((errand) => errand.problem)?.problem;
  }

  wake(): void {
    for (const errand of this.errands) errand.wake();
  }

  retryNow(): void {
    this.statusDue = 0;
    for (const errand of this.errands) errand.retryNow();
  }

  private async checkStatus(): Promise<Problem | boolean> {
    if (document.hidden || !this.needs.isWatched() || Date.now() < this.statusDue) return false;
    const { answer, problem } = await ask("status", undefined);
    if (problem) return problem;
    const { state } = answer.wikipedia;
    if (state === "ready" && this.status && this.status.wikipedia.state !== "ready")
      this.knowledge++;
    this.status = answer;
    const isBusy = state === "downloading" || state === "importing";
    this.statusDue = Date.now() + (isBusy ? PROGRESS_EVERY_MS / 2 : STATUS_EVERY_MS);
    return true;
  }

  private organize(): Promise<Problem | boolean> {
    const { needs, knowledge } = this;
    return sendFirst("organize", needs.toOrganize(), (feed) =>
      feed.nextRequest(needs.method(), knowledge),
    );
  }

  private match(): Promise<Problem | boolean> {
    return sendFirst("match", this.needs.toMute(), (feed) => this.muting.nextRequest(feed));
  }
}

/** Sends the request of the first feed that has one. */
async function sendFirst<E extends keyof Endpoints>(
  endpoint: E,
  feeds: Feed[],
  requestOf: (feed: Feed) => Request<E> | undefined,
): Promise<Problem | boolean> {
  for (const feed of document.hidden ? [] : feeds) {
    const request = requestOf(feed);
    if (!request) continue;
    const { answer, problem } = await ask(endpoint, request.body);
    if (answer) request.accept(answer);
    return problem ?? true;
  }
  return false;
}
