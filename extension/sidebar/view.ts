/** All that the sidebar draws, as plain data. The content script makes it, and the frame draws it. */

import type { Detail, Overview, Problem, Status, Topic } from "../backend/contract";
import type { Loading } from "../content/gate";
import type { Layout } from "../content/layout";

export interface Byline {
  id: string;
  author?: string;
  url?: string;
}

export interface PostView extends Byline {
  text: string;
  isSeen: boolean;
  /** Why it is in its topic, or muted. */
  why?: string;
  copies: Byline[];
  /** Its author's handle and its links' domains, each of which can be muted. */
  origins: string[];
}

export interface Counted {
  id: string;
  label: string;
  size: number;
}

export interface TopicView extends Counted {
  unread: number;
  /** False for "Everything else". */
  isNamed: boolean;
  isSelected: boolean;
  /** Whether it fits the search, if there is one. */
  isFound: boolean;
}

export interface SelectionView {
  size: number;
  /** How many of its posts are in the page now. */
  present: number;
  loading: Loading;
  article?: Topic["wikipedia"];
  subtopics: Counted[];
  subtopicId?: string;
  posts: PostView[];
  /** The correction that can be undone. */
  corrected?: string;
}

export interface FeedView {
  key: string;
  size: number;
  isAnswered: boolean;
  detail: Detail;
  notices: Overview["notices"];
  /** How many posts a catch-up has gathered, while one is running. */
  caughtUp?: number;
  topics: TopicView[];
  selection?: SelectionView;
  found?: { query: string; size: number; posts: PostView[] };
  /** The mutes that caught something here. One that is being reviewed has its posts. */
  mutes: (Counted & { posts?: PostView[] })[];
}

export interface View {
  /** CSS declarations. */
  theme: string;
  layout: Layout;
  state: "open" | "collapsed" | "absent";
  site: string;
  address: string;
  problem?: Problem;
  status?: Status;
  hasMutes: boolean;
  columns: { name: string; isActive: boolean; isFiltered: boolean }[];
  /** Missing if no posts can be read, or nobody is looking. */
  feed?: FeedView;
}

/** What the collapsed tab says. */
export function tabNote({ problem, hasMutes, columns }: View): string | undefined {
  if (problem && hasMutes) return "Not muting";
  return columns.some(({ isFiltered }) => isFiltered) ? "Filtered" : undefined;
}

/** The classes of both the frame and what is in it. */
export function shapeOf(view: View): string {
  const { side, fits } = view.layout;
  return [side, view.state, !fits && "floating", tabNote(view) && "noted"]
    .filter(Boolean)
    .join(" ");
}
