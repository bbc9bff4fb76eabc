import type { Detail, Endpoints, Method, Overview, Topic } from "../backend/contract";
import { type Arrangement, arrange, EVERYTHING_ELSE } from "./arrangement";
import { correctedTopicIds, heirOf, inherit, NO_CORRECTIONS } from "./corrections";
import { type Entry, Posts } from "./posts";

/** One timeline, tab or column: its posts, its topics, and what the user did with them. */
export class Feed {
  readonly posts = new Posts();
  overview: Overview = { topics: [], ungrouped: [], copies: [], notices: [] };
  arrangement: Arrangement = { topics: [], topicOf: new Map() };
  corrections = NO_CORRECTIONS;
  selection: ReadonlySet<string> = new Set();
  detail: Detail = "normal";
  /** From a topic that was muted here to its mute, so that all of its posts fold. */
  readonly mutedTopics = new Map<string, string>();
  /** What the overview was made from. */
  private answered = { revision: 0, recipe: "" };

  get isAnswered(): boolean {
    return this.answered.revision > 0;
  }

  /** The request that would bring the topics up to date, if they are not. */
  nextRequest(method: Method, knowledge: number) {
    const { posts, detail } = this;
    const asked = { revision: posts.revision, recipe: `${method} ${detail} ${knowledge}` };
    const idsLast = asked.recipe === this.answered.recipe;
    if (!posts.byId.size || (idsLast && asked.revision === this.answered.revision))
      return undefined;
    const body: Endpoints["organize"]["body"] = {
      posts: [...posts.byId.values()].map((entry) => posts.toPost(entry)),
      // Earlier topics would hold a new method, detail or Wikipedia to the old result.
      previous: (idsLast ? this.overview.topics : []).map(({ id, label, post_ids }) => ({
        id,
        label,
        post_ids,
      })),
      method,
      detail,
    };
    const accept = (overview: Overview) => {
      this.answered = asked;
      this.adopt(overview, idsLast);
    };
    return { body, accept };
  }

  rearrange(isMuted: (entry: Entry) => boolean): void {
    this.arrangement = arrange(this.posts, this.overview, this.corrections, isMuted);
    const shown = this.arrangement.topics.map(({ id }) => id);
    const kept = [...this.selection].map((id) => this.corrections.merges.get(id) ?? id);
    this.selection = new Set(kept.filter((id) => shown.includes(id)));
  }

  isSelected(entry: Entry | undefined): boolean {
    const topic = entry && this.arrangement.topicOf.get(entry);
    return topic !== undefined && this.selection.has(topic.id);
  }

  /** Takes a new answer without losing a topic that the user has selected or corrected. */
  private adopt(overview: Overview, idsLast: boolean): void {
    const cherished = new Set([...this.selection, ...correctedTopicIds(this.corrections)]);
    const heirs = new Map([[EVERYTHING_ELSE, EVERYTHING_ELSE]]);
    for (const old of this.overview.topics.filter(({ id }) => cherished.has(id))) {
      const heir =
        heirOf(old, overview.topics, idsLast) ?? (idsLast ? reinstate(old, overview) : undefined);
      if (heir) heirs.set(old.id, heir.id);
    }
    for (const id of this.mutedTopics.keys()) {
      if (!idsLast || !overview.topics.some((topic) => topic.id === id))
        this.mutedTopics.delete(id);
    }
    this.overview = overview;
    this.corrections = inherit(this.corrections, heirs);
    this.selection = new Set([...this.selection].flatMap((id) => heirs.get(id) ?? []));
  }
}

/** Puts back a topic that the new answer has scattered. */
function reinstate(topic: Topic, overview: Overview): Topic {
  const own = new Set(topic.post_ids);
  const others = (ids: string[]) => ids.filter((id) => !own.has(id));
  overview.ungrouped = others(overview.ungrouped);
  for (const other of overview.topics) other.post_ids = others(other.post_ids);
  overview.topics = [...overview.topics.filter((other) => other.post_ids.length), topic];
  return topic;
}
