import { useEffect, useState } from "preact/hooks";
import type { FeedView } from "./view";

const PATIENCE_MS = 4000;
const ENOUGH_POSTS = 30;

export function NoFeed({ site }: { site: string }) {
  const [hasWaited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="empty" role="status">
      {hasWaited ? (
        <>
          <strong>No posts could be read here</strong>
          <p>If this page shows posts, {site} has changed its markup and M3 needs an update.</p>
        </>
      ) : (
        <p>Looking for posts…</p>
      )}
    </div>
  );
}

export function NoTopics({ feed }: { feed: FeedView }) {
  if (!feed.isAnswered) return <p>Finding topics…</p>;
  if (feed.putAway && !feed.unread)
    return (
      <>
        <strong>You have read everything here</strong>
        <p>Switch off Hide read to see it again.</p>
      </>
    );
  const isFew = feed.size < ENOUGH_POSTS;
  return (
    <>
      <strong>{isFew ? "Too few posts for topics yet" : "No shared subjects yet"}</strong>
      <p>Scroll on, or click Catch up: M3 reads ahead and brings you back here.</p>
    </>
  );
}
