import { useEffect, useState } from "preact/hooks";
import type { Result, Status } from "../backend/contract";
import { ask } from "../backend/messages";
import { ProblemNote, StatusNotes } from "../sidebar/backend-notes";

const CHECK_EVERY_MS = 2000;

export function BackendState() {
  const [result, setResult] = useState<Result<Status>>();
  useEffect(() => {
    const check = () => void ask("status", undefined).then(setResult);
    const timer = setInterval(check, CHECK_EVERY_MS);
    check();
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="stack" role="status">
      {result?.problem && <ProblemNote problem={result.problem} />}
      {result?.answer && (
        <>
          <p class="connected">The backend is running and paired.</p>
          {result.answer.wikipedia.state === "missing" && (
            <p class="note">
              For background articles, get Wikipedia with <code>m3 wiki download</code>.
            </p>
          )}
          <StatusNotes status={result.answer} />
        </>
      )}
    </div>
  );
}
