import { expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { addCorrections, corrections, MAX_CORRECTIONS } from "../storage/corrections";
import { eraseExpiredCorrections } from "../storage/memory";
import { addMutes, muteOf, mutes, muteTyped } from "../storage/mutes";
import { fromMutesFile, toMutesFile } from "../storage/mutes-file";
import { settings } from "../storage/settings";
import { DAY_MS, stored } from "../storage/stored";
import { typedSubject } from "../storage/subjects";
import { KEPT_DAYS } from "../storage/visits";
import { range } from "./samples";

const { local } = fakeBrowser.storage;
const F1 = { id: "f1", name: "F1", hints: ["Formula One"], until: null };
const FIRST_SETTINGS = {
  version: 1,
  method: "m3",
  side: "left",
  width: 340,
  switchedOff: ["X"],
  collapsed: ["Reddit"],
};

test("the first release's settings and mutes open whole, and outlast a change", async () => {
  await local.set({ settings: FIRST_SETTINGS, mutes: { version: 1, mutes: [F1] } });
  const migrated = { ...FIRST_SETTINGS, folds: "line", hidesRead: false, remembers: true };
  expect(await settings.read()).toEqual(migrated);

  await settings.update(() => ({ hidesRead: true }));
  await addMutes([muteOf(typedSubject("tea"), "For good")], "as added");
  expect(await settings.read()).toEqual({ ...migrated, hidesRead: true });
  expect((await mutes.read()).mutes).toEqual([
    F1,
    { id: "tea", name: "tea", hints: [], until: null },
  ]);
});

test("initials and the word that they spell are two mutes", async () => {
  const ice = { id: "ice", name: "ICE", hints: ["Immigration"], until: null };
  await local.set({ mutes: { version: 1, mutes: [ice] } });
  for (const typed of ["Ice", "ice", "ICE"]) await muteTyped(typed, "For good");
  expect((await mutes.read()).mutes).toEqual([
    { ...ice, id: "ICE" },
    { id: "ice", name: "ice", hints: [], until: null },
  ]);
});

test.each([
  ["example.com/news", "example.com"],
  ["news.example.com?id=1", "news.example.com"],
  [" https://www.example.com/news ", "example.com"],
  ["Node.js/Deno", "Node.js/Deno"],
  ["u/sam", "u/sam"],
])("typing %s mutes %s", (typed, name) => {
  expect(typedSubject(typed).name).toBe(name);
});

test("a file of mutes has their names and no post's fingerprint", () => {
  const file = toMutesFile([{ ...F1, alias: "Cars", members: ["a1"], spared: ["b2"] }]);
  expect(fromMutesFile(file)).toEqual([{ ...F1, alias: "Cars" }]);
  expect(file).not.toMatch(/a1|b2/);
});

test("a private window's changes hold there, over those of other windows", async () => {
  Object.assign(fakeBrowser.extension, { inIncognitoContext: true });
  const record = stored("list", { list: ["a"] });
  await record.update(({ list }) => ({ list: [...list, "private"] }));
  expect(await local.get(null)).toEqual({});
  await local.set({ list: { version: 1, list: ["a", "b"] } });
  expect((await record.read()).list).toEqual(["a", "b", "private"]);
});

test("names last, while what is known of posts expires", async () => {
  const common = { id: "1", made: Date.now(), topic: { label: "F1", posts: ["a1"] } };
  await addCorrections(
    [
      { ...common, kind: "rename", name: "Cars" },
      { ...common, kind: "remove" },
    ],
    true,
  );
  vi.setSystemTime(Date.now() + KEPT_DAYS * DAY_MS);
  await eraseExpiredCorrections();
  expect((await corrections.read()).corrections).toEqual([
    { ...common, kind: "rename", name: "Cars", topic: { label: "F1", posts: [] } },
  ]);
});

test("only the latest corrections are kept", async () => {
  const topic = { label: "F1", posts: [] };
  const many = range(0, MAX_CORRECTIONS).map((id) => ({
    id,
    made: Date.now(),
    topic,
    kind: "remove" as const,
  }));
  await addCorrections(many, true);
  expect((await corrections.read()).corrections).toEqual(many.slice(1));
});
