/** The backend's HTTP contract, as far as the extension uses it. See docs/api.md. */

export const API_VERSION = 1;

export type Detail = "broader" | "normal" | "finer";
export type Method = "auto" | "m3";
export type ExportFormat = "html" | "csv" | "json";

export interface Post {
  id: string;
  text: string;
  author?: string;
  context?: string;
  links?: string[];
  reply_to?: string;
}

export interface Group {
  id: string;
  label: string;
  post_ids: string[];
}

export interface ExportedTopic extends Group {
  wikipedia: { title: string; url: string; summary: string } | null;
  headline: string;
  kind: "story" | "subject";
}

export interface Topic extends ExportedTopic {
  subtopics: Topic[];
  reasons: Record<string, string[]>;
}

export interface Overview {
  topics: Topic[];
  ungrouped: string[];
  copies: string[][];
  notices: { code: string; message: string }[];
}

/** How many of a feed's posts an export lacks. */
export interface LeftOut {
  muted: number;
  read: number;
}

export interface Subject {
  id: string;
  name: string;
  hints: string[];
  /** The ids of posts in the request that are known to be on it. */
  examples?: string[];
}

export interface Match {
  post_id: string;
  subject_id: string;
  reason: string;
}

export interface Status {
  wikipedia: {
    state: "missing" | "downloading" | "importing" | "ready" | "failed";
    progress: number | null;
    message: string;
  };
  remote_solr: string | null;
}

export interface Endpoints {
  status: { body: undefined; answer: Status };
  organize: {
    body: {
      posts: Post[];
      previous: (Group & { subtopics: Group[] })[];
      method: Method;
      detail: Detail;
    };
    answer: Overview;
  };
  match: { body: { subjects: Subject[]; posts: Post[] }; answer: { matches: Match[] } };
  export: {
    body: {
      posts: (Post & { url?: string; created_at?: string })[];
      topics: (ExportedTopic & { subtopics: ExportedTopic[] })[];
      format: ExportFormat;
      copies: string[][];
      left_out: LeftOut;
    };
    answer: string;
  };
}

export type Problem =
  | { kind: "silent" | "old-backend" | "old-extension" }
  /** `isTyped` says that the address comes from the options, and not from `m3 serve`. */
  | { kind: "offline"; address?: string; isTyped?: boolean }
  | { kind: "unpaired"; port: string }
  | { kind: "refused"; message: string };

export type Result<T> =
  { answer: T; problem?: undefined } | { answer?: undefined; problem: Problem };
