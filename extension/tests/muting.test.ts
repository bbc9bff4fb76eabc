import { expect, test } from "vitest";
import { subjectOf } from "../feed/shown-topic";
import { makeSubject, typedSubject } from "../storage/subjects";
import { range, SampleFeed, topic } from "./samples";

test.each([
  ["story", "Elon Musk lawsuit", []],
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
