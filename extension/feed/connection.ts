import type { Endpoints, Method, Problem, Status } from "../backend/contract";
import { ask } from "../backend/messages";
import { type Attempt, Errand } from "./errand";
import type { Feed, Wishes } from "./feed";
import type { Matcher } from "./matcher";

interface Needs {
  method(): Method;
  isWatched(): boolean;
  /** The feeds whose topics someone is looking at. */
  toOrganize(): Feed[];
  toMute(): Feed[];
  onChange(): void;
}

interface DueRequest<E extends keyof Endpoints> {
  body: Endpoints[E]["body"];
  accept: (answer: Endpoints[E]["answer"]) => void;
  isCurrent: () => boolean;
}

// With the client's timeout, these make sure that a silent backend is reported in ten seconds.
const STATUS_EVERY_MS = 2000;
const TICK_MS = 500;

/** Keeps the feeds' topics, mutes and follows up to date with the backend, and outlasts its absences. */
export class Connection {
  status?: Status;
  private statusDue = 0;
  private knowledge = 0;
  private checking: Errand;
  private muting: Errand;
  private errands: Errand[];
  /** The calls under way, each with whether its answer is still wanted. */
  private calls = new Map<AbortController, () => boolean>();

  constructor(
    private needs: Needs,
    private wishes: Wishes,
    signal: AbortSignal,
  ) {
    const errand = (attempt: Attempt) => new Errand(attempt, () => needs.onChange(), signal);
    this.checking = errand(() => this.checkStatus());
    this.muting = errand(() => this.match(wishes.mutes, () => needs.toMute()));
    this.errands = [
      this.checking,
      errand(() => this.organize()),
      this.muting,
      errand(() => this.match(wishes.follows, () => needs.toOrganize())),
    ];
    const timer = setInterval(() => this.checking.wake(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      for (const call of this.calls.keys()) call.abort();
    });
  }

  get problem(): Problem | undefined {
    return this.errands.find((errand) => errand.problem)?.problem;
  }

  /** A backend that refuses one kind of request may still answer the others. */
  get canMute(): boolean {
    const { problem } = this.checking;
    return !this.muting.problem && (!problem || problem.kind === "refused");
  }

  wake(): void {
    for (const [call, isWanted] of this.calls) if (!isWanted()) call.abort();
    for (const errand of this.errands) errand.wake();
  }

  retryNow(): void {
    this.statusDue = 0;
    for (const errand of this.errands) errand.retryNow();
  }

  private async checkStatus(): Promise<Problem | boolean> {
    const matters = this.needs.isWatched() || this.wishes.mutes.isInUse;
    if (document.hidden || !matters || Date.now() < this.statusDue) return false;
    const { answer, problem } = await ask("status", undefined);
    if (problem) return problem;
    const before = this.status;
    if (answer.wikipedia.state === "ready" && before && before.wikipedia.state !== "ready")
      this.knowledge++;
    this.status = answer;
    this.statusDue = Date.now() + STATUS_EVERY_MS;
    return JSON.stringify(answer) !== JSON.stringify(before);
  }

  private organize(): Promise<Problem | boolean> {
    const recipe = () => ({ method: this.needs.method(), knowledge: this.knowledge });
    const feeds = () => this.needs.toOrganize();
    return this.sendFirst("organize", feeds, (feed) => feed.nextRequest(recipe));
  }

  private match(matcher: Matcher, feeds: () => Feed[]): Promise<Problem | boolean> {
    return this.sendFirst("match", feeds, ({ posts }) => matcher.nextRequest(posts));
  }

  /** Sends the request of the first feed that has one. */
  private async sendFirst<E extends keyof Endpoints>(
    endpoint: E,
    feeds: () => Feed[],
    requestOf: (feed: Feed) => DueRequest<E> | undefined,
  ): Promise<Problem | boolean> {
    for (const feed of document.hidden ? [] : feeds()) {
      const request = requestOf(feed);
      if (!request) continue;
      const call = new AbortController();
      this.calls.set(call, () => feeds().includes(feed) && request.isCurrent());
      const { answer, problem } = await ask(endpoint, request.body, call.signal);
      this.calls.delete(call);
      if (call.signal.aborted) return true;
      if (answer) request.accept(answer);
      return problem ?? true;
    }
    return false;
  }
}
