import { useEffect, useState } from "preact/hooks";
import type { Result } from "../backend/contract";
import { command, request } from "./channel";
import { IconButton } from "./icons";
import { MuteForm } from "./mute-form";
import { PostList, type PostListProps } from "./post-list";
import type { FeedView, PostView } from "./view";
import { count } from "./words";

const TYPING_PAUSE_MS = 250;

function Preview({ typed }: { typed: string }) {
  const [last, setLast] = useState<Result<PostView[]> & { typed: string }>();
  useEffect(() => {
    let isCurrent = true;
    const show = (result: Result<PostView[]>) => isCurrent && setLast({ ...result, typed });
    const timer = setTimeout(() => void request("preview", typed).then(show), TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [typed]);
  const posts = last?.answer ?? [];
  const outcome = last?.problem
    ? "There is no preview without the backend."
    : `It would catch ${count(posts.length, "post")} here.`;
  return (
    <>
      {posts.length > 0 && (
        <div class="caught">
          <PostList label="Would be muted" posts={posts} />
        </div>
      )}
      <p class="faint" role="status">
        {last?.typed === typed ? outcome : "Looking…"}
      </p>
    </>
  );
}

function PreviewingForm({ initial }: { initial?: string }) {
  return (
    <MuteForm
      initial={initial}
      mute={(typed, duration) => request("mute", typed, duration)}
      preview={(typed) => <Preview typed={typed} />}
    />
  );
}

function OriginChoice({ origins }: Pick<PostView, "origins">) {
  const [chosen, choose] = useState<string>();
  return chosen ? (
    <PreviewingForm initial={chosen} />
  ) : (
    <div class="choices">
      {origins.map((origin) => (
        <button class="pill" onClick={() => choose(origin)}>
          Mute <bdi>{origin}</bdi>…
        </button>
      ))}
    </div>
  );
}

/** Posts, each with a way to mute its author or a site that it links to. */
export function MutablePosts({ posts, action }: Pick<PostListProps, "posts" | "action">) {
  const [openId, setOpenId] = useState<string>();
  return (
    <PostList
      posts={posts}
      action={(post) => (
        <>
          {post.origins.length > 0 && (
            <IconButton
              icon="mute"
              label="Mute author or site"
              expanded={post.id === openId}
              onClick={() => setOpenId(post.id === openId ? undefined : post.id)}
            />
          )}
          {action?.(post)}
        </>
      )}
      below={({ id, origins }) => id === openId && <OriginChoice origins={origins} />}
    />
  );
}

export function MutedList({ mutes }: Pick<FeedView, "mutes">) {
  const [isTyping, setTyping] = useState(false);
  const reviewed = mutes.find(({ posts }) => posts);
  return (
    <>
      {reviewed?.posts && (
        <div class="caught" key={reviewed.id}>
          <PostList
            label="Muted posts"
            posts={reviewed.posts}
            action={({ id }) => (
              <button class="link" onClick={() => command("spare", reviewed.id, id)}>
                Not this subject
              </button>
            )}
          />
        </div>
      )}
      {mutes.length > 0 && (
        <ul class="muted" aria-label="Muted here">
          {mutes.map(({ id, label, size, posts }, index) => (
            <li key={id}>
              <button
                id={`muted-${index}`}
                class="link faint"
                aria-expanded={posts !== undefined}
                onClick={() => command("review", posts ? "" : id)}
              >
                Muted: <bdi>{label}</bdi>, {count(size, "post")}
              </button>
              <button
                class="link"
                aria-describedby={`muted-${index}`}
                onClick={() => command("unmute", id)}
              >
                Unmute
              </button>
            </li>
          ))}
        </ul>
      )}
      <button class="link quiet" aria-expanded={isTyping} onClick={() => setTyping(!isTyping)}>
        Mute a subject…
      </button>
      {isTyping && <PreviewingForm />}
    </>
  );
}
