import type { Problem, Status } from "../backend/contract";
import type { View } from "./view";

export function ProblemNote({ problem }: { problem: Problem }) {
  const serve = <code>m3 serve</code>;
  const [title, advice] = {
    offline: [
      "The backend is not running",
      <>
        {"address" in problem && `Nothing answers at ${problem.address}. `}
        Start it in a terminal with {serve} and M3 will reconnect by itself.
        {"isTyped" in problem &&
          problem.isTyped &&
          " That address is saved in Options. If the backend has moved, change or clear it there."}
      </>,
    ],
    silent: [
      "The backend has stopped answering",
      <>M3 keeps trying. If this lasts, stop {serve} and start it again.</>,
    ],
    unpaired: [
      `Not paired with the program on port ${"port" in problem && problem.port}`,
      <>
        It has not proved that it is your M3, so it gets no posts and no mutes. If it is another
        program, stop it and run {serve}. If it is M3, update it and load the extension from the
        folder that {serve} names, or paste the output of <code>m3 token</code> into Options.
      </>,
    ],
    "old-backend": [
      "The backend's version is too old",
      <>Update M3 on this computer, then run {serve} again.</>,
    ],
    "old-extension": [
      "The extension's version is too old",
      <>Update it, or reload it on the browser's extensions page if it came from {serve}.</>,
    ],
    refused: [
      "The backend could not answer",
      "message" in problem && <Message text={problem.message} />,
    ],
  }[problem.kind];
  return (
    <div class="note problem">
      <strong>{title}</strong>
      <p>{advice}</p>
    </div>
  );
}

/** The backend writes commands between backticks. */
function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function StatusNotes({ status: { wikipedia, remote_solr } }: { status: Status }) {
  const { state, progress, message } = wikipedia;
  const isBusy = state === "downloading" || state === "importing";
  const activity = `${state === "downloading" ? "Downloading" : "Importing"} Wikipedia`;
  return (
    <>
      {isBusy && (
        // Its figures change every moment, which a screen reader should not have to hear.
        <div class="note" aria-live="off">
          <p>
            {activity}
            {progress !== null && `: ${Math.floor(progress * 100)}%`}. It adds background articles
            to topics.
          </p>
          <progress aria-label={activity} value={progress ?? undefined} />
        </div>
      )}
      {state === "failed" && (
        <p class="note">
          <Message text={message} />
        </p>
      )}
      {remote_solr && (
        <p class="note">
          Phrases from posts are sent to the Solr server at <strong>{remote_solr}</strong>.
        </p>
      )}
    </>
  );
}

export function BackendNotes({ view }: { view: View }) {
  const { problem, status, failsToMute, feed } = view;
  const isExplained = status !== undefined && status.wikipedia.state !== "missing";
  const shown = (feed?.notices ?? []).filter(
    ({ code }) => !(code === "no_wikipedia" && isExplained),
  );
  return (
    <div class="notes" role="status">
      {problem && <ProblemNote problem={problem} />}
      {failsToMute && (
        <p class="note">
          <strong>Not muting.</strong> New posts show unchecked until the backend answers.
        </p>
      )}
      {view.isPrivateWindow && (
        <p class="note">Private window: what you read, mute or change here is not kept.</p>
      )}
      {!problem && status && <StatusNotes status={status} />}
      {!problem &&
        shown.map(({ message }) => (
          <p class="note">
            <Message text={message} />
          </p>
        ))}
    </div>
  );
}
