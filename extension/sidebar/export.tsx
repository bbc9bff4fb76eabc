import { useState } from "preact/hooks";
import type { ExportFormat, Problem } from "../backend/contract";
import { ProblemNote } from "./backend-notes";
import { request } from "./channel";
import { download } from "./download";

const FORMATS: [ExportFormat, string][] = [
  ["html", "HTML report"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

export function ExportChoices({ done }: { done: () => void }) {
  const [problem, setProblem] = useState<Problem>();

  async function save(format: ExportFormat) {
    const result = await request("export", format);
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
