import { useEffect, useState } from "preact/hooks";
import type { Result } from "../backend/contract";
import { command, request } from "./channel";
import { IconButton } from "./icons";
import { PostList, type PostListProps } from "./post-list";
import { SubjectForm, type Verb } from "./subject-form";
import type { FeedView, PostView } from "./view";
import { count } from "./words";

const TYPING_PAUSE_MS = 250;

function Preview({ typed, verb }: { typed: string; verb: Verb }) {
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
          <PostList
            label={verb === "Mute" ? "Would be muted" : "Would be followed"}
            posts={posts}
          />
        </div>
      )}
      <p class="faint" role="status">
        {last?.typed === typed ? outcome : "Looking…"}
      </p>
    </>
  );
}

function PreviewingForm({ verb, initial }: { verb: Verb; initial?: string }) {
  return (
    <SubjectForm
      verb={verb}
      initial={initial}
      save={(typed, duration) =>
        verb === "Mute" ? request("mute", typed, duration) : request("follow", typed)
      }
      preview={(typed) => <Preview typed={typed} verb={verb} />}
    />
  );
}

function OriginChoice({ origins }: Pick<PostView, "origins">) {
  const [chosen, choose] = useState<string>();
  return chosen ? (
    <PreviewingForm verb="Mute" initial={chosen} />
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
  const reviewed = mutes.find(({ posts }) => posts);
  return (
    <>
      {reviewed?.posts && (
        <div class="caught" key={reviewed.id}>
          <PostList
            label="Muted posts"
            posts={reviewed.posts}
            action={({ id }) =>
              !reviewed.isPassing && (
                <button class="link" onClick={() => command("spare", reviewed.id, id)}>
                  Not this subject
                </button>
              )
            }
          />
        </div>
      )}
      {mutes.length > 0 && (
        <ul class="muted" aria-label="Muted here">
          {mutes.map(({ id, label, size, posts, isPassing }, index) => (
            <li key={id}>
              <button
                id={`muted-${index}`}
                class="link faint"
                aria-expanded={posts !== undefined}
                onClick={() => command("review", posts ? "" : id)}
              >
                {isPassing ? "Folded" : "Muted"}: <bdi>{label}</bdi>, {count(size, "post")}
              </button>
              <button
                class="link"
                aria-describedby={`muted-${index}`}
                onClick={() => command("unmute", id)}
              >
                {isPassing ? "Unfold" : "Unmute"}
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function SubjectForms() {
  const [open, setOpen] = useState<Verb>();
  return (
    <>
      <div class="subject-links">
        {(["Follow", "Mute"] as const).map((verb) => (
          <button
            class="link faint"
            aria-expanded={verb === open}
            onClick={() => setOpen(verb === open ? undefined : verb)}
          >
            {verb} a subject…
          </button>
        ))}
      </div>
      {open && <PreviewingForm key={open} verb={open} />}
    </>
  );
}
