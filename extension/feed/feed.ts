import type { Detail, Endpoints, Group, Method, Overview, Topic } from "../backend/contract";
import type { Correction } from "../storage/corrections";
import type { SavedSubject } from "../storage/subjects";
import { type Arrangement, arrange } from "./arrangement";
import { applyCorrections } from "./correcting";
import { FOLLOW_PREFIX, pinFollowed } from "./following";
import { heirOf } from "./heirs";
import type { Matcher } from "./matcher";
import { type Verdict, verdictsOn } from "./muting";
import { originRows } from "./origins";
import type { Entry, Posts } from "./posts";
import { search } from "./search";
import { type ShownTopic, withSubtopics } from "./shown-topic";

/** What topics depend on, besides the posts and the detail. */
interface Recipe {
  method: Method;
  /** Rises when Wikipedia becomes ready, after which every feed is worth organising afresh. */
  knowledge: number;
}

/** What the user has chosen for all feeds. */
export interface Wishes {
  mutes: Matcher;
  follows: Matcher;
  corrections: Correction[];
  hidesRead: boolean;
}

interface Answer {
  overview: Overview;
  revision: number;
  recipe: Recipe;
}

const isSame = (a: Recipe, b: Recipe) => a.method === b.method && a.knowledge === b.knowledge;
const groupOf = ({ id, label, post_ids }: Group): Group => ({ id, label, post_ids });

/** One timeline, tab or column: its posts, its topics, and what the user has picked from them. */
export class Feed {
  overview: Overview = { topics: [], ungrouped: [], copies: [], notices: [] };
  detail: Detail = "normal";
  selection: ReadonlySet<string> = new Set();
  query = "";
  /** The links and authors that are folded for this visit, by their rows' ids. */
  readonly folded = new Map<string, SavedSubject>();

  // What `rearrange` makes of the above.
  verdicts = new Map<Entry, Verdict>();
  arrangement: Arrangement = { topics: [], rows: new Map(), topicsOf: new Map() };
  /** The posts that are neither muted nor put away. The latest may have no topic yet. */
  listed: Entry[] = [];
  origins: ShownTopic[] = [];
  /** The posts that fit the search, if there is one. */
  found?: Set<Entry>;
  /** The posts that fit both the selection and the search, if there is either. */
  chosen?: Set<Entry>;

  /** The last at each detail, so that going back to one gives its list back. */
  private answers = new Map<Detail, Answer>();
  /** Selected topics that the latest answer has scattered or widened. They last while selected. */
  private held: Topic[] = [];

  constructor(
    readonly posts: Posts,
    private wishes: Wishes,
  ) {}

  get isAnswered(): boolean {
    return this.answers.size > 0;
  }

  get isFiltered(): boolean {
    return this.selection.size > 0 || this.query !== "";
  }

  get selectedTopics(): ShownTopic[] {
    return [...new Set([...this.selection].flatMap((id) => this.arrangement.rows.get(id) ?? []))];
  }

  /** A thread is read whole. */
  readonly isPutAway = (entry: Entry): boolean =>
    this.wishes.hidesRead && entry.isDone && !this.posts.openedId;

  setDetail(detail: Detail): void {
    this.detail = detail;
    const earlier = this.answers.get(detail);
    if (earlier) this.adopt(earlier.overview);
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
      posts: posts.toOrganize(),
      previous: (previous?.overview.topics ?? []).map((topic) => ({
        ...groupOf(topic),
        subtopics: topic.subtopics.map(groupOf),
      })),
      method: recipe.method,
      detail,
    };
    const accept = (overview: Overview) => {
      this.answers.set(detail, { overview, revision, recipe });
      this.adopt(overview);
    };
    // New posts do not outdate it, or a feed that is being scrolled would never get topics.
    const isCurrent = () => detail === this.detail && isSame(recipe, currentRecipe());
    return { body, accept, isCurrent };
  }

  rearrange(): void {
    const { posts, wishes, isPutAway } = this;
    this.held = this.held.filter(({ id }) => this.selection.has(id));
    this.verdicts = verdictsOn(posts, wishes.mutes, this.folded);
    const topics = [...this.overview.topics, ...this.held];
    const corrected = applyCorrections(wishes.corrections, topics, posts);
    const isMuted = (entry: Entry) => this.verdicts.has(entry);
    this.arrangement = arrange(posts, { ...this.overview, topics }, corrected, {
      isMuted,
      isPutAway,
    });
    pinFollowed(this.arrangement, wishes.follows);
    this.listed = [...posts.byId.values()].filter((entry) => !isMuted(entry) && !isPutAway(entry));

    const { listed } = this;
    const { rows } = this.arrangement;
    this.found = this.query ? search(listed, new Set(rows.values()), this.query) : undefined;
    this.origins = originRows(listed, this.selection);
    for (const row of this.origins) rows.set(row.id, row);

    this.selection = new Set([...this.selection].filter((id) => rows.has(id)));
    const selected = new Set(this.selectedTopics.flatMap(({ entries }) => entries));
    const fits = (entry: Entry) => selected.has(entry) && (this.found?.has(entry) ?? true);
    this.chosen = this.selection.size ? new Set(listed.filter(fits)) : this.found;
  }

  /** Takes a new answer without changing what the user has selected. */
  private adopt(overview: Overview): void {
    const topics = withSubtopics(overview.topics);
    const held: Topic[] = [];
    const ids = [...this.selection].map((id) => {
      const [old] = this.arrangement.rows.get(id)?.sources ?? [];
      if (!old || id.startsWith(FOLLOW_PREFIX)) return id;
      const own = new Set(old.post_ids);
      const sharing = topics.filter(({ post_ids }) => post_ids.some((postId) => own.has(postId)));
      const entries = this.posts.entriesOf(old.post_ids);
      const heir = heirOf({ label: old.label, entries }, sharing, this.posts);
      if (heir) return heir.id;
      held.push({ ...old, id: `held ${held.length}`, subtopics: [] });
      return `held ${held.length - 1}`;
    });
    this.overview = overview;
    this.held = held;
    this.selection = new Set(ids);
  }
}
