// The list of topics, the chosen topic's card, and the posts that the filters leave.

import { editButtons } from "./editing.js";
import {
  byId,
  chip,
  coloured,
  counted,
  element,
  fill,
  link,
  number,
  percent,
  tally,
} from "./elements.js";
import { offerUnfolding, ORIGINS, paragraph, postItem, typicalPosts } from "./posts.js";
import { folded, matchesAll } from "./search.js";
import { EVERYTHING_ELSE, everyRow } from "./topics.js";

const LISTED_STORIES = 4;
const ACTIVE_AUTHORS = 5;
const TYPICAL_POSTS = 3;
const NAMED_TOPICS = 6;

function topicRow(row, count, most, pressed, choose) {
  return element(
    "button",
    {
      key: row.key,
      className: "row",
      style: coloured(row),
      ariaPressed: pressed,
      onclick: () => choose(row),
    },
    element("span", { className: "name", dir: "auto" }, row.label),
    element("span", { className: "count" }, number(count)),
    row.headline &&
      !row.subtopics.length &&
      element("span", { className: "gist", dir: "auto", title: row.headline }, row.headline),
    most &&
      element("span", {
        className: "bar",
        style: `width: ${Math.min(100, (100 * count) / most)}%`,
      }),
  );
}

export function drawTopics(found, { data, state, choose, redraw }) {
  const counts = new Map([...tally(found, "topic"), ...tally(found, "subtopic")]);
  const size = (row) => counts.get(row) ?? 0;
  const isChosen = (row) => row === state.topic || row === state.subtopic;
  const bySize = (rows) =>
    rows.filter((row) => size(row) || isChosen(row)).sort((a, b) => size(b) - size(a));
  const more = (label, onclick) => element("li", {}, chip(label, onclick));
  const listed = bySize(data.topics);
  const shown = listed.filter((topic, rank) => rank < state.listed || isChosen(topic));
  const items = [...shown, ...bySize([EVERYTHING_ELSE])].map((topic) => {
    const stories = bySize(topic.subtopics);
    const open = isChosen(topic) || state.opened.has(topic) || stories.length <= LISTED_STORIES + 1;
    const rows = (open ? stories : stories.slice(0, LISTED_STORIES)).map((story) =>
      element("li", {}, topicRow(story, size(story), 0, isChosen(story), choose)),
    );
    if (!open) {
      const label = `${number(stories.length - rows.length)} more stories`;
      rows.push(more(label, () => redraw({ opened: state.opened.add(topic) })));
    }
    return element(
      "li",
      {},
      topicRow(topic, size(topic), size(listed[0]), isChosen(topic) && !state.subtopic, choose),
      rows.length > 0 && element("ul", { ariaLabel: `Stories in ${topic.label}` }, ...rows),
    );
  });
  if (listed.length > shown.length) {
    const label = counted(listed.length - shown.length, "smaller topic");
    items.push(more(label, () => redraw({ listed: 5 * state.listed })));
  }
  fill(byId("topics"), ...items);
}

/** `byAnyone` is the topic's posts under every filter but the author's. */
export function drawDetail(visible, byAnyone, report) {
  const { posts, state, toggle } = report;
  const row = state.subtopic ?? state.topic;
  byId("detail").hidden = !row;
  if (!row) return;
  const whole = row.posts.length || posts.filter((post) => post.topic === row).length;
  const size =
    visible.length < whole
      ? `${number(visible.length)} of its ${counted(whole, "post")}`
      : `${counted(whole, "post")}, ${percent(whole, posts.length)} of all`;
  const authors = [...tally(byAnyone, "author")].sort((a, b) => b[1] - a[1]);
  const active = authors.slice(0, ACTIVE_AUTHORS).map(([name, count], index) => {
    const properties = { key: `author${index}`, ariaPressed: name === state.author };
    return chip(`${name} ${number(count)}`, () => toggle("author", name), properties);
  });
  const { wikipedia: article, otherLabels = [] } = row;
  const about = [
    article && element("p", {}, `${article.summary} `, link(article.url, "Wikipedia")),
    otherLabels.length > 0 && element("p", {}, `Also: ${otherLabels.join(", ")}`),
  ].filter(Boolean);
  byId("detail").style = coloured(row);
  fill(
    byId("detail"),
    element(
      "div",
      { className: "heading" },
      element("h2", {}, element("bdi", {}, row.label), element("small", {}, ` ${size}`)),
      row !== EVERYTHING_ELSE && editButtons(row, report),
    ),
    row.headline && paragraph("headline", row.headline),
    about.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, article ? `About ${article.title}` : "Other names"),
        ...about,
      ),
    active.length > 0 && element("p", { className: "authors" }, "Most active: ", ...active),
  );
}

export function drawFilters({ posts, scale, state, toggle, update }) {
  const active = (label, changes) =>
    label &&
    chip(`${label} ×`, () => update(changes), {
      ariaLabel: `Remove the filter ${label}`,
      className: "chip active",
    });
  const origins = tally(posts, "origin");
  const sorts = [...(origins.size > 1 ? origins : [])].map(([origin, count]) => {
    const properties = { key: origin, ariaPressed: state.origin === origin };
    return chip(`${ORIGINS[origin]} ${number(count)}`, () => toggle("origin", origin), properties);
  });
  fill(
    byId("filters"),
    ...sorts,
    active(state.topic?.label, { topic: null, subtopic: null }),
    active(state.subtopic?.label, { subtopic: null }),
    active(state.author, { author: null }),
    active(state.period !== null && scale.label(state.period), { period: null }),
  );
}

export function drawPosts(visible, report) {
  const { data, state, choose, clear } = report;
  const within = state.subtopic ?? state.topic;
  const studied =
    within && visible.length > 2 * TYPICAL_POSTS
      ? visible.filter((post) => within.typical.includes(post.place))
      : [];
  const typical = within ? typicalPosts(within, studied, TYPICAL_POSTS) : [];
  const listed = [...new Set([...typical, ...visible.slice(0, state.shown)])].slice(0, state.shown);
  byId("shown").textContent = visible.length ? counted(visible.length, "post") : "No post matches.";
  const isNamed = (row) => state.patterns.length && matchesAll(folded(row.label), state.patterns);
  const named = everyRow(data.topics).filter(isNamed).slice(0, NAMED_TOPICS);
  const open = (row) => {
    clear();
    choose(row);
  };
  fill(
    byId("named"),
    !visible.length &&
      state.patterns.length > 0 &&
      "Search finds whole words. To find those that begin so, add *. ",
    !visible.length && chip("Clear all filters", clear),
    named.length > 0 && "Topics of that name: ",
    ...named.map((row) => chip(`${row.label} ${number(row.posts.length)}`, () => open(row))),
  );
  fill(
    byId("posts"),
    ...listed.map((post) => postItem(post, report, { within, typical: typical.includes(post) })),
  );
  byId("more").hidden = visible.length <= state.shown;
  offerUnfolding(byId("posts"));
}
