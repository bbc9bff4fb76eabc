import type { Detail, Endpoints, Group, Method, Overview, Topic } from "../backend/contract";
import { type Arrangement, arrange, EVERYTHING_ELSE, type ShownTopic } from "./arrangement";
import {
  type Corrections,
  correctedTopicIds,
  heirOf,
  inherit,
  NO_CORRECTIONS,
} from "./corrections";
import { type Entry, Posts } from "./posts";

/** What topics depend on, besides the posts and the detail. */
export interface Recipe {
  method: Method;
  /** Rises when Wikipedia becomes ready, after which every feed is worth organising afresh. */
  knowledge: number;
}

interface Answer {
  overview: Overview;
  revision: number;
  recipe: Recipe;
  /** As they were when the user left this detail, unless more have been made since. */
  corrections?: Corrections;
}

const isSame = (a: Recipe, b: Recipe) => a.method === b.method && a.knowledge === b.knowledge;
const groupOf = ({ id, label, post_ids }: Group): Group => ({ id, label, post_ids });

/** One timeline, tab or column: its posts, its topics, and what the user did with them. */
export class Feed {
  readonly posts = new Posts();
  overview: Overview = { topics: [], ungrouped: [], copies: [], notices: [] };
  arrangement: Arrangement = { topics: [], topicOf: new Map() };
  corrections = NO_CORRECTIONS;
  selection: ReadonlySet<string> = new Set();
  detail: Detail = "normal";
  /** The last at each detail, so that going back to one gives its list back. */
  private answers = new Map<Detail, Answer>();

  get isAnswered(): boolean {
    return this.answers.size > 0;
  }

  get selectedTopics(): ShownTopic[] {
    return this.arrangement.topics.filter(({ id }) => this.selection.has(id));
  }

  setDetail(detail: Detail): void {
    const [left, earlier] = [this.answers.get(this.detail), this.answers.get(detail)];
    if (left) left.corrections = this.corrections;
    this.detail = detail;
    if (!earlier) return;
    this.adopt(earlier.overview, false);
    this.corrections = earlier.corrections ?? this.corrections;
  }

  correct(corrections: Corrections): void {
    this.corrections = corrections;
    for (const answer of this.answers.values()) answer.corrections = undefined;
  }

  /** The request that would bring the topics up to date, if they are not. */
  nextRequest(currentRecipe: () => Recipe) {
    const { posts, detail } = this;
    const { revision } = posts;
    const recipe = currentRecipe();
    const last = this.answers.get(detail);
    // Earlier topics would hold a new method or Wikipedia to the old result.
    const previous = last && isSame(last.recipe, recipe) ? last : undefined;
    if (!posts.byId.size || previous?.revision === revision) return undefined;
    const body: Endpoints["organize"]["body"] = {
      posts: posts.toPosts(),
      previous: (previous?.overview.topics ?? []).map((topic) => ({
        ...groupOf(topic),
        subtopics: topic.subtopics.map(groupOf),
      })),
      method: recipe.method,
      detail,
    };
    const accept = (overview: Overview) => {
      this.answers.set(detail, { overview, revision, recipe });
      this.adopt(overview, previous !== undefined);
    };
    // New posts do not outdate it, or a feed that is being scrolled would never get topics.
    const isCurrent = () => detail === this.detail && isSame(recipe, currentRecipe());
    return { body, accept, isCurrent };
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
