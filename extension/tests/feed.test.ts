import { expect, test } from "vitest";
import { exportRequest } from "../feed/export";
import { pageOf } from "../feed/origins";
import { makeSubject } from "../storage/subjects";
import { column, range, SampleFeed, topic } from "./samples";

const subject = (name: string, members: string[]) => makeSubject({ name, hints: [], members });

test("a chosen topic grows under its label, and is never swapped for a wider one", () => {
  const feed = new SampleFeed(range(1, 12))
    .answer(topic("Russia", range(1, 3)))
    .select("id of Russia");
  expect(feed.answer(topic("Russia", range(1, 7), { id: "t" })).chosenIds).toEqual(range(1, 7));

  feed.answer(topic("US politics", range(1, 12), { id: "t" }));
  expect(feed.chosenIds).toEqual(range(1, 7));
  expect(feed.outline).toEqual(["Russia 7", "US politics 5"]);

  feed.answer(topic("US politics", range(1, 12), { subtopics: [topic("Russia", range(1, 8))] }));
  expect(feed.chosenIds).toEqual(range(1, 8));
});

test("a headline is never the words of a muted post", () => {
  const texts = ["Ferrari wins at Monza", "A crash on lap one", "Rain"];
  const feed = new SampleFeed(texts.map((text, index) => ({ id: `${index}`, text })));
  const headlineWithout = (muted: string) => {
    feed.asked.mutes.use([subject("any", [muted])]);
    feed.answer(topic("F1", range(0, 2), { headline: "A crash on lap…" }));
    return feed.arrangement.topics[0]?.headline;
  };
  expect(headlineWithout("0")).toBe("A crash on lap…");
  expect(headlineWithout("1")).toBe("");
});

test("a followed subject comes first, as its topic where there is one", () => {
  const feed = new SampleFeed(range(1, 9));
  feed.asked.follows.use([subject("chess", ["1"]), subject("Opera", [])]);
  feed.answer(topic("Bread", range(1, 6)), topic("Chess", range(7, 9)));
  expect(feed.outline).toEqual(["Chess 4", "Opera 0", "Bread 6"]);
  const exported = exportRequest(feed, "json").topics.map(({ post_ids }) => post_ids);
  expect(exported).toEqual([range(7, 9), range(1, 6)]);
});

test.each([
  ["sondergaard's", ["3"]],
  ["lodz", ["3"]],
  ["NICOLAS trump's", ["1"]],
  ["ada quill", ["2"]],
  ["politics", ["1", "2"]],
  ["politics ada", ["2"]],
  ["everything", []],
])("a search for %s", (query, found) => {
  const feed = new SampleFeed([
    { id: "1", text: "Nicolás on Trump’s plan" },
    { id: "2", authorName: "Ada Quill" },
    { id: "3", text: "Søndergaard’s day in Łódź" },
  ]);
  feed.query = query;
  expect(feed.answer(topic("US politics", ["1", "2"])).chosenIds).toEqual(found);
});

test("forms of one address are one link, and a bare domain is none", () => {
  expect(pageOf("http://www.a.example/b/?utm_source=c&id=1#top")).toBe("a.example/b?id=1");
  expect(pageOf("https://a.example/b?id=1")).toBe("a.example/b?id=1");
  expect(pageOf("https://a.example/")).toBeUndefined();
});

test("an author is loud beside others, and not on their own page", () => {
  const labels = (authorOf: (id: number) => string) =>
    new SampleFeed(range(1, 12).map((id) => ({ id, author: authorOf(+id) })))
      .answer()
      .origins.map(({ label }) => label);
  expect(labels((id) => (id % 2 ? "@loud" : `@${id}`))).toEqual(["@loud"]);
  expect(labels(() => "@only")).toEqual([]);
});

test("posts keep the feed's order, wherever the site adds them", () => {
  const { posts } = new SampleFeed(["3", "5"]);
  for (const page of [["5", "6"], ["2", "3", "4", "5"], ["1"]]) posts.take(column(page));
  expect(posts.inOrder.map(({ reading }) => reading.id)).toEqual(range(1, 6));
});

test("an export has or counts each post once, even one that has no topic yet", () => {
  const feed = new SampleFeed(range(1, 5));
  feed.asked.mutes.use([subject("any", ["1", "2"])]);
  feed.asked.hidesRead = true;
  for (const entry of feed.posts.entriesOf(["2", "3"])) entry.isDone = true;
  feed.answer().posts.take(column(["6"]));
  feed.rearrange();
  const { posts, left_out } = exportRequest(feed, "html");
  expect(posts.map(({ id }) => id)).toEqual(range(4, 6));
  expect(left_out).toEqual({ muted: 2, read: 1 });
});

test("an export says where it had to cut a post", () => {
  const feed = new SampleFeed([{ id: "1", text: "a".repeat(100_001) }]).answer();
  const text = exportRequest(feed, "csv").posts[0]?.text;
  expect(text).toHaveLength(100_000);
  expect(text).toMatch(/a \[cut at 100,000 characters\]$/);
});
