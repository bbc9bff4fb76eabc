import { useState } from "preact/hooks";
import type { ExportFormat, Problem } from "../backend/contract";
import { ProblemNote } from "./backend-notes";
import { request } from "./channel";
import { download } from "./download";
import type { FeedView } from "./view";
import { count } from "./words";

const FORMATS: [ExportFormat, string][] = [
  ["html", "HTML report"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

export function ExportChoices({ feed, done }: { feed: FeedView; done: () => void }) {
  const [problem, setProblem] = useState<Problem>();
  const [isWorking, setWorking] = useState(false);
  const leftOut = feed.leftOut.muted + feed.leftOut.read;

  async function save(format: ExportFormat) {
    if (isWorking) return;
    setWorking(true);
    setProblem(undefined);
    const result = await request("export", format).finally(() => setWorking(false));
    if (result.problem) return setProblem(result.problem);
    download(`topics.${format}`, result.answer);
    done();
  }

  return (
    <div class="export" role="group" aria-label="Export as">
      <div class="choices">
        {FORMATS.map(([format, name]) => (
          <button class="pill" aria-disabled={isWorking} onClick={() => void save(format)}>
            {name}
          </button>
        ))}
      </div>
      <p class="faint" role="status">
        {isWorking
          ? "Making the file…"
          : leftOut > 0 && `It leaves out ${count(leftOut, "hidden post")}.`}
      </p>
      {problem && <ProblemNote problem={problem} />}
    </div>
  );
}
