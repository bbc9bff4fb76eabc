// The filters, and what is drawn for them.

import { drawBriefing } from "./briefing.js";
import { days, timeScale } from "./calendar.js";
import { drawMap, drawVolume } from "./charts.js";
import { offerSaving } from "./editing.js";
import { byId, counted, tally } from "./elements.js";
import { folded, matchesAll, patternsOf } from "./search.js";
import { assignPosts, everyRow, isSubject, parentOf } from "./topics.js";
import { drawDetail, drawFilters, drawPosts, drawTopics } from "./views.js";

const PAGE = 50;
const NO_FILTERS = { topic: null, subtopic: null, author: null, origin: null, period: null };
const isNarrow = () => matchMedia("(max-width: 820px)").matches;

const data = JSON.parse(byId("data").textContent);
const posts = data.posts.map(([text, context, author, time, url, origin, original], place) => {
  return {
    text,
    context,
    author,
    time,
    url,
    origin,
    place,
    original: original ?? place,
    period: null,
  };
});
const dated = posts.filter((post) => post.time !== null).sort((a, b) => b.time - a.time);
const newestFirst = dated.concat(posts.filter((post) => post.time === null));
const times = dated.map((post) => post.time).reverse();
const scale = dated.length ? timeScale(times, isNarrow() ? 40 : 90) : null;
for (const post of dated) post.period = scale.periodOf(post.time);

const state = {
  ...NO_FILTERS,
  patterns: [],
  shown: PAGE,
  listed: isNarrow() ? 20 : 100,
  opened: new Set(),
};
const report = { data, posts, scale, state, redraw, update, toggle, choose, clear, setTopics };
let placeInBriefing = 0;

const isFiltered = () =>
  state.patterns.length > 0 || Object.keys(NO_FILTERS).some((name) => state[name] !== null);

function redraw(changes) {
  const focused = document.activeElement?.dataset.key;
  Object.assign(state, changes);
  draw();
  const again = [...document.querySelectorAll(`[data-key="${focused}"]`)];
  again.find((node) => node.offsetParent)?.focus({ preventScroll: true });
}

/** Changes the filters, and brings their result into view. */
function update(changes) {
  const wasFiltered = isFiltered();
  if (!wasFiltered) placeInBriefing = scrollY;
  redraw({ shown: PAGE, ...changes });
  if (isFiltered()) {
    const top = document.querySelector("header").getBoundingClientRect().bottom + scrollY;
    const isLow = byId("shown").getBoundingClientRect().top > 0.6 * innerHeight;
    if (scrollY > top || isLow) scrollTo(0, top);
  } else if (wasFiltered) {
    scrollTo(0, placeInBriefing);
  }
}

function toggle(name, value) {
  update({ [name]: state[name] === value ? null : value });
}

function filtersFor(row) {
  const parent = parentOf(row, data.topics);
  return parent ? { topic: parent, subtopic: row } : { topic: row, subtopic: null };
}

function choose(row) {
  update(filtersFor(row === (state.subtopic ?? state.topic) ? null : row));
}

function clear() {
  byId("search").value = "";
  update({ ...NO_FILTERS, patterns: [] });
}

/** After an edit. If a row was chosen, `chosen` takes its place. */
function setTopics(topics, chosen) {
  data.topics = topics;
  assignPosts(topics, posts);
  drawTotals();
  update(filtersFor(state.topic ? chosen : null));
}

function hasWords(post) {
  post.searchable ??= folded([post.text, post.context, post.author].join("\0"));
  return matchesAll(post.searchable, state.patterns);
}

/** Each view leaves out the filter that it sets itself, so that its other choices stay in sight. */
function draw() {
  const found = state.patterns.length ? newestFirst.filter(hasWords) : newestFirst;
  const filteredBut = (...ignored) => {
    const names = Object.keys(NO_FILTERS).filter(
      (name) => state[name] !== null && !ignored.includes(name),
    );
    return found.filter((post) => names.every((name) => post[name] === state[name]));
  };
  const visible = filteredBut();
  document.body.classList.toggle("filtered", isFiltered());
  byId("volume-card").hidden = !scale || !filteredBut("period").length;
  drawFilters(report);
  drawTopics(filteredBut("topic", "subtopic"), report);
  drawDetail(visible, filteredBut("author"), report);
  if (!isFiltered()) {
    drawBriefing(report);
    drawMap(report);
  }
  if (scale) drawVolume(filteredBut("period"), report);
  drawPosts(visible, report);
}

function drawTotals() {
  const subjects = data.topics.filter(isSubject).length;
  const stories = everyRow(data.topics).length - subjects;
  const authors = tally(posts, "author").size;
  const totals = [
    counted(posts.length, "post"),
    subjects > 0 && counted(subjects, "subject"),
    stories > 0 && counted(stories, "story", "stories"),
    authors > 1 && counted(authors, "author"),
    scale && days(scale.first, scale.last),
  ];
  byId("totals").textContent = totals.filter(Boolean).join(" · ");
}

const uncharted = [
  scale &&
    dated.length < posts.length &&
    `${counted(posts.length - dated.length, "post")} with no date`,
  scale?.strays > 0 && `${counted(scale.strays, "post")} dated far from the rest`,
].filter(Boolean);
const chartNote = uncharted.length ? `Left out of the charts: ${uncharted.join(" and ")}.` : "";
byId("notes").textContent = [...data.notes, chartNote].join(" ").trim();
byId("method").textContent = [
  "Made with M3, which groups and names posts by itself. A headline is one post's words, and is not checked.",
  ...data.readingNotes,
].join(" ");
byId("more").onclick = () => redraw({ shown: state.shown + 4 * PAGE });
byId("to-topics").onclick = () => document.querySelector("nav").scrollIntoView();
byId("search").oninput = ({ target }) => update({ patterns: patternsOf(target.value) });
document.addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && !byId("editor").open && clear(),
);
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (drawnWidth !== innerWidth) redraw({}); // A phone's height changes as it scrolls.
  drawnWidth = innerWidth;
});
offerSaving(report);
assignPosts(data.topics, posts);
drawTotals();
draw();
