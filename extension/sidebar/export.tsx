import { useState } from "preact/hooks";
import type { ExportFormat, Problem } from "../backend/contract";
import { ask } from "../backend/messages";
import { EVERYTHING_ELSE } from "../feed/arrangement";
import type { Feed } from "../feed/feed";
import { ProblemNote } from "./backend-notes";
import { download } from "./download";

const FORMATS: [ExportFormat, string][] = [
  ["html", "HTML report"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

/** Saves the topics as the user sees them: corrected, and without muted posts. */
export function ExportChoices({ feed, done }: { feed: Feed; done: () => void }) {
  const [problem, setProblem] = useState<Problem>();

  async function save(format: ExportFormat) {
    const { topics, topicOf } = feed.arrangement;
    const result = await ask("export", {
      format,
      posts: [...topicOf.keys()].map((entry) => ({
        ...feed.posts.toPost(entry),
        url: entry.reading.url,
        created_at: entry.reading.createdAt,
      })),
      topics: topics
        .filter(({ id }) => id !== EVERYTHING_ELSE)
        .map(({ id, label, entries }) => ({
          id,
          label,
          post_ids: entries.map(({ reading }) => reading.id),
        })),
    });
    if (result.problem) return setProblem(result.problem);
    download(`topics.${format}`, result.answer);
    done();
  }

  return (
    <div class="export" role="group" aria-label="Export as">
      <div class="choices">
        {FORMATS.map(([format, name]) => (
          <button class="pill" onClick={() => void save(format)}>
            {name}
          </button>
        ))}
      </div>
      {problem && <ProblemNote problem={problem} />}
    </div>
  );
}
