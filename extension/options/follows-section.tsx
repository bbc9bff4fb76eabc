import { SubjectForm } from "../sidebar/subject-form";
import { follows, followTyped, removeFollow } from "../storage/follows";
import { titleOf } from "../storage/subjects";
import { useStored } from "./hooks";

export function FollowsSection() {
  return (
    <section aria-labelledby="follows">
      <h2 id="follows">Followed subjects</h2>
      <p class="faint">Each has a row at the top of the sidebar, on every site.</p>
      <ul class="rows">
        {useStored(follows)?.follows.map((follow) => (
          <li key={follow.id}>
            <bdi>{titleOf(follow)}</bdi>
            <button
              class="link"
              aria-label={`Unfollow ${titleOf(follow)}`}
              onClick={() => void removeFollow(follow.id)}
            >
              Unfollow
            </button>
          </li>
        ))}
      </ul>
      <SubjectForm verb="Follow" save={followTyped} />
    </section>
  );
}
