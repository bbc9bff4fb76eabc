import { expect, test } from "vitest";
import { range, SampleFeed, topic } from "./samples";

const trace = (label: string, posts: string[] = []) => ({ label, posts });
const rename = (label: string, name: string, posts?: string[]) =>
  ({ kind: "rename", topic: trace(label, posts), name }) as const;
const merge = (from: string, into: string) =>
  ({ kind: "merge", topic: trace(from), into: trace(into) }) as const;
const feed = () => new SampleFeed(range(1, 10));
const sport = topic("Sport", range(1, 7), { subtopics: [topic("Chess", range(1, 3))] });
const bread = topic("Bread", range(8, 10));

test("a name is there tomorrow, with other posts, on a topic or on a story", () => {
  const named = feed()
    .answer(sport, bread)
    .correct(rename("chess", "64"), rename("Bread", "Loaves", ["old"]));
  expect(named.outline).toEqual(["Sport 7 (64 3)", "Loaves 3"]);
});

test("a name follows its posts to another label, but not into a wider topic", () => {
  const named = feed().correct(rename("Ferrari", "Cars", ["1", "3", "5"]));
  expect(named.answer(topic("F1", ["1", "3", "5", "9"])).outline[0]).toBe("Cars 4");
  expect(named.answer(topic("Sport", range(1, 7))).outline[0]).toBe("Sport 7");
});

test("a name and a selection go to the same heir, and neither to a wider topic", () => {
  const named = () =>
    feed()
      .answer(topic("Ferrari", ["2", "4", "6", "10"]))
      .correct(rename("Ferrari", "Cars", ["2", "4", "6", "10"]))
      .select("id of Ferrari");
  const chosenAfter = (label: string, posts: string[]) =>
    named()
      .answer(topic(label, posts))
      .selectedTopics.map(({ label, entries }) => `${label} ${entries.length}`);
  expect(chosenAfter("F1", ["2", "3", "4", "6", "10"])).toEqual(["Cars 5"]);
  expect(chosenAfter("Sport", range(1, 10))).toEqual(["Cars 4"]);
});

test("a name given to this very label wins over one that came by its posts", () => {
  const named = feed()
    .answer(bread)
    .correct(rename("Bread", "Loaves"), rename("Rye", "Dark", range(8, 10)));
  expect(named.outline[0]).toBe("Loaves 3");
});

test.each([
  [[merge("Bread", "Sport")], ["Sport 10 (Chess 3)"]],
  [[merge("Bread", "Chess")], ["Sport 10 (Chess 6)"]],
  [[merge("Chess", "Bread")], ["Bread 6", "Sport 4"]],
  [[merge("Chess", "Sport")], ["Sport 7", "Bread 3"]],
  [[merge("Sport", "Chess")], ["Chess 7", "Bread 3"]],
  [[merge("Bread", "Sport"), merge("Sport", "Bread")], ["Sport 10 (Chess 3)"]],
  [[merge("Bread", "Gone"), merge("Sport", "Gone"), rename("Gone", "Mine")], ["Mine 10 (Chess 3)"]],
])("merges keep every post listed once: %#", (merges, outline) => {
  expect(
    feed()
      .answer(sport, bread)
      .correct(...merges).outline,
  ).toEqual(outline);
});

test("a post that was taken out leaves its story too", () => {
  const corrected = feed()
    .answer(sport, bread)
    .correct({ kind: "remove", topic: trace("Sport", ["1"]) });
  expect(corrected.outline).toEqual(["Sport 6 (Chess 2)", "Bread 3", "Everything else 1"]);
});
