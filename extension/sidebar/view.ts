/** All that the sidebar draws, as plain data. The content script makes it, and the frame draws it. */

import type { Detail, LeftOut, Overview, Problem, Status, Topic } from "../backend/contract";
import type { Layout } from "../content/layout";
import type { Loading } from "../content/loader";
import type { ShownTopic } from "../feed/shown-topic";
import type { News } from "../feed/visit";

export interface Byline {
  id: string;
  author?: string;
  url?: string;
}

export interface PostView extends Byline {
  text: string;
  isRead: boolean;
  /** Why it is in its topic, or muted. */
  why?: string;
  copies: Byline[];
  /** Its author's handle and its links' domains, each of which can be muted. */
  origins: string[];
}

interface Counted {
  id: string;
  label: string;
  size: number;
}

export interface TopicView extends Counted, Pick<ShownTopic, "kind" | "headline" | "followId"> {
  unread: number;
  isSelected: boolean;
  /** Whether, as a story, it shows before its subject is opened. */
  isLeading: boolean;
  stories: TopicView[];
}

export interface SelectionView {
  size: number;
  /** How many of its posts are in the page now. */
  present: number;
  article?: Topic["wikipedia"];
  posts: PostView[];
}

export interface FeedView {
  key: string;
  size: number;
  unread: number;
  /** How many posts are hidden for having been read. */
  putAway: number;
  leftOut: LeftOut;
  news?: News;
  isAnswered: boolean;
  detail: Detail;
  notices: Overview["notices"];
  loading: Loading;
  /** While one is running. */
  catchUp?: { gathered: number; isWaiting: boolean };
  topics: TopicView[];
  /** The most shared links, and the loud authors. */
  origins: TopicView[];
  query: string;
  /** While rows are selected, or there is a search. */
  selection?: SelectionView;
  /** The correction that can be undone. */
  corrected?: string;
  /** The mutes that caught something here. One that is being reviewed has its posts. */
  mutes: (Counted & { isPassing: boolean; posts?: PostView[] })[];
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
  failsToMute: boolean;
  hidesRead: boolean;
  isPrivateWindow: boolean;
  columns: { name: string; isActive: boolean; isFiltered: boolean }[];
  /** Missing if no posts can be read, or nobody is looking. */
  feed?: FeedView;
}

/** What the collapsed tab says. */
export function tabNote({ failsToMute, columns }: View): string | undefined {
  if (failsToMute) return "Not muting";
  return columns.some(({ isFiltered }) => isFiltered) ? "Filtered" : undefined;
}

/** The classes of both the frame and what is in it. */
export function shapeOf(view: View): string {
  const { side, fits } = view.layout;
  return [side, view.state, !fits && "floating", tabNote(view) && "noted"]
    .filter(Boolean)
    .join(" ");
}
