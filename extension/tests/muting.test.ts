import { expect, test, vi } from "vitest";
import { Filter } from "../content/filter";
import { subjectOf } from "../feed/shown-topic";
import { makeSubject, typedSubject } from "../storage/subjects";
import { column, range, SampleFeed, topic } from "./samples";

vi.mock("../content/marks", () => ({
  Marks: class {
    set = (body: { mark?: string }, mark?: string) => (body.mark = mark);
    clear = () => undefined;
  },
}));

test.each([
  ["story", "Musk lawsuit", []],
  ["subject", "Elon Musk lawsuit", []],
  ["subject", "Musk", ["Elon Musk"]],
] as const)("the article of a %s, %s, adds the hints %j to its mute", (kind, label, hints) => {
  const wikipedia = { title: "Elon Musk", url: "", summary: "" };
  const feed = new SampleFeed(["1"]).answer(topic(label, ["1"], { kind, wikipedia }));
  expect(feed.arrangement.topics.map(subjectOf)).toMatchObject([{ name: label, hints }]);
});

test("a topic's mute takes in its posts that are hidden just now", () => {
  const feed = new SampleFeed(range(1, 3));
  feed.asked.hidesRead = true;
  for (const entry of feed.posts.entriesOf(["2"])) entry.isDone = true;
  feed.asked.mutes.use([makeSubject({ name: "other", hints: [], members: ["3"] })]);
  feed.answer(topic("Chess", range(1, 3)));
  expect(feed.outline).toEqual(["Chess 1"]);
  expect(feed.arrangement.topics.map(subjectOf)).toMatchObject([{ members: range(1, 3) }]);
});

function requestsOf(feed: SampleFeed) {
  feed.asked.mutes.use([typedSubject("chess")]);
  return {
    match: feed.asked.mutes.nextRequest(feed.posts)?.body.posts ?? [],
    organize: feed.nextRequest(() => ({ method: "auto", knowledge: 0 }))?.body.posts ?? [],
  };
}

test("a post is matched whole, and without its parent", () => {
  const [text, card] = ["a".repeat(5000), "b".repeat(5000)];
  const { match, organize } = requestsOf(
    new SampleFeed([
      { id: "1", text, context: [card] },
      { id: "2", text: "Chess" },
      { id: "3", text: "So true", repliesToAbove: true },
    ]),
  );
  expect(match[0]).toEqual({ id: "1", text, context: card });
  expect(match.slice(0, 2)).toEqual(organize.slice(0, 2));
  expect([match[2]?.context, organize[2]?.context]).toEqual([undefined, "Chess"]);
});

test.each([
  [1, 100_000],
  [100, 25_000],
])("%i huge posts are cut to %i characters, which the backend accepts", (number, length) => {
  const text = "語".repeat(100_001);
  const { match } = requestsOf(new SampleFeed(range(1, number).map((id) => ({ id, text }))));
  expect(match.map((post) => post.text.length)).toEqual(Array(number).fill(length));
});

test("a post that the feed has forgotten stays folded in the page, until it is unmuted", () => {
  const feed = new SampleFeed([]);
  const { mutes } = feed.asked;
  const filter = new Filter(feed, mutes, () => undefined);
  const page = column(["1", { id: "2", repliesToAbove: true }, ...range(3, 2010)]);
  const rows = page.rows.map((row) => ({ ...row, body: {} as HTMLElement & { mark?: string } }));
  const marks = () => {
    feed.rearrange();
    filter.apply(rows, { canCheckMutes: true, folds: "line" });
    return rows.slice(0, 3).map(({ body }) => body.mark);
  };
  mutes.use([typedSubject("chess")]);
  feed.posts.take({ ...page, rows: rows.slice(0, 3) });
  const matches = [{ post_id: "1", subject_id: "chess", reason: "chess" }];
  mutes.nextRequest(feed.posts)?.accept({ matches });

  feed.posts.take({ ...page, rows });
  expect(feed.posts.byId.has("3")).toBe(false);
  expect(marks()).toEqual(["hidden", "hidden", undefined]);
  mutes.use([typedSubject("tea")]);
  expect(marks()).toEqual([undefined, undefined, undefined]);
});
