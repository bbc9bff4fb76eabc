import { expect, onTestFinished, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { ReadingHistory } from "../feed/history";
import { Posts } from "../feed/posts";
import { BREAK_MS, Visit } from "../feed/visit";
import { forgetEverything } from "../storage/memory";
import { DAY_MS } from "../storage/stored";
import { KEPT_DAYS, loadVisits, MAX_FINGERPRINTS, saveVisit } from "../storage/visits";
import { column, range } from "./samples";

const later = (milliseconds: number) => vi.setSystemTime(Date.now() + milliseconds);
const stored = () => fakeBrowser.storage.local.get(null);
const settled = () => new Promise((resolve) => setTimeout(resolve));

function openHistory(site = "X") {
  const tab = new AbortController();
  onTestFinished(() => tab.abort());
  return ReadingHistory.open(site, tab.signal);
}

async function open(ids: string[], { site = "X", feed = "home" } = {}) {
  const history = await openHistory(site);
  const posts = new Posts(history);
  let visit = new Visit(history, history.fingerprint(feed));
  const tab = {
    async show(page: string[], read: string[] = []) {
      visit = visit.note(posts.take(column(page)), posts.entriesOf(read));
      await settled();
      return tab;
    },
    news: () => visit.news(posts.inOrder),
    read: () => posts.inOrder.filter(({ isRead }) => isRead).map(({ reading }) => reading.id),
  };
  return tab.show(ids);
}

test("what is new ends at the last visit, and not at a repost from it", async () => {
  const since = Date.now();
  expect((await open(range(20, 29))).news()).toBeUndefined();
  later(DAY_MS);
  const top = [...range(1, 4), "29", ...range(5, 9)];
  const tab = await open(top);
  expect(tab.news()).toEqual({ size: 9, since, isComplete: false });
  await tab.show([...top, ...range(10, 28), ...range(30, 40)]);
  expect(tab.news()).toEqual({ size: 19, since, isComplete: true });
});

test("a post is read in every feed of its site, and visits belong to one feed", async () => {
  await (await open(range(1, 5))).show(range(1, 5), ["2"]);
  const list = await open(range(1, 5), { feed: "list" });
  expect([list.read(), list.news()]).toEqual([["2"], undefined]);
  expect((await open(range(1, 5), { site: "Reddit" })).read()).toEqual([]);
});

test("a tab that stays open starts a new visit after a break", async () => {
  const tab = await open(range(10, 19));
  later(BREAK_MS + 1);
  expect((await tab.show(range(7, 19))).news()).toMatchObject({ size: 3, isComplete: true });
});

test("another install has other fingerprints", async () => {
  const fingerprint = async () => (await openHistory()).fingerprint("1");
  const first = await fingerprint();
  expect(await fingerprint()).toBe(first);
  await fakeBrowser.storage.local.clear();
  expect(await fingerprint()).not.toBe(first);
});

test("the earliest visits are erased, by size and by age", async () => {
  const half = range(1, MAX_FINGERPRINTS / 2);
  for (const id of ["a", "b", "c"]) {
    later(DAY_MS);
    await saveVisit(id, { feed: "", ended: Date.now(), met: half, read: [] });
  }
  await loadVisits();
  expect(Object.keys(await stored())).toEqual(["visit b", "visit c"]);
  later((KEPT_DAYS - 1) * DAY_MS);
  await loadVisits();
  expect(Object.keys(await stored())).toEqual(["visit c"]);
});

test("an open tab does not write back what was forgotten", async () => {
  const tab = await open(range(1, 5));
  later(1);
  await forgetEverything();
  await settled();
  later(1);
  await tab.show(range(1, 6));
  expect([...(await loadVisits()).values()].map(({ met }) => met.length)).toEqual([1]);
});

test("a private window stores nothing", async () => {
  Object.assign(fakeBrowser.extension, { inIncognitoContext: true });
  await (await open(range(1, 5))).show(range(1, 6), ["1"]);
  expect(await stored()).toEqual({});
});
