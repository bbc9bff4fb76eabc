import { days, moment } from "./calendar.js";
import { countsByPeriod } from "./charts.js";
import { editButtons } from "./editing.js";
import { byId, coloured, counted, element, fill, number, percent, tally } from "./elements.js";
import { offerUnfolding, paragraph, postItem, typicalPosts } from "./posts.js";
import { folded } from "./search.js";
import { parentOf, storiesIn } from "./topics.js";

const MAIN_STORIES = 10;
/** In standard deviations. Less than this is what chance gives to an even story. */
const CLEAR_CHANGE = 1.64;

function trend(dated, { halfway, laterShare }) {
  const later = dated.filter((post) => post.time >= halfway).length;
  const expected = dated.length * laterShare;
  const change = (later - expected) / Math.sqrt(expected * (1 - laterShare));
  let [className, word] = ["steady", "Steady"];
  if (change >= CLEAR_CHANGE) [className, word] = ["rising", "▲ Rising"];
  if (change <= -CLEAR_CHANGE) [className, word] = ["falling", "▼ Falling"];
  const counts = `${number(dated.length - later)} → ${number(later)}`;
  return element("span", { className: `trend ${className}` }, `${word}: ${counts}`);
}

function sparkline(dated, scale) {
  const counts = countsByPeriod(dated, scale);
  const peak = Math.max(...counts);
  const bars = counts.map((count) =>
    element("span", { style: `height: ${(100 * count) / peak}%` }),
  );
  return element("span", { className: "sparkline", ariaHidden: true }, ...bars);
}

/** The post that gave the headline would only say it again. */
function beyondHeadline(members, headline) {
  const lettersOf = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");
  const others = members.filter(({ text }) => !lettersOf(text).includes(lettersOf(headline)));
  return new Set(others.map((post) => post.original)).size >= 2 ? others : members;
}

function storyItem({ story, members, distinct }, report) {
  const { data, posts, scale, choose } = report;
  const subject = parentOf(story, data.topics);
  const dated = members.filter((post) => post.period !== null).sort((a, b) => a.time - b.time);
  const authors = tally(members, "author").size;
  const facts = [
    `${counted(members.length, "post")}, ${percent(members.length, posts.length)} of all`,
    distinct < members.length && `${number(distinct)} without copies`,
    authors > 0 && counted(authors, "author"),
    dated.length > 0 && days(dated[0].time, dated.at(-1).time),
  ];
  const named = (row) =>
    element(
      "button",
      { key: `story-${row.key}`, dir: "auto", onclick: () => choose(row) },
      row.label,
    );
  const typical = typicalPosts(story, beyondHeadline(members, story.headline), 2);
  return element(
    "li",
    { className: "story", style: coloured(story) },
    element(
      "div",
      { className: "heading" },
      element("h3", {}, named(story), subject && element("small", {}, " in ", named(subject))),
      editButtons(story, report),
    ),
    story.headline && paragraph("headline", story.headline),
    element(
      "p",
      { className: "facts" },
      dated.length > 0 && scale.halfway && trend(dated, scale),
      dated.length > 0 && scale.count > 1 && sparkline(dated, scale),
      element("span", {}, facts.filter(Boolean).join(" · ")),
    ),
    element(
      "ul",
      { className: "posts" },
      ...typical.map((post) => postItem(post, report, { within: story })),
    ),
  );
}

export function drawBriefing(report) {
  const { data, posts, scale } = report;
  const stories = storiesIn(data.topics).map((story) => {
    const members = story.posts.map((place) => posts[place]);
    return { story, members, distinct: new Set(members.map((post) => post.original)).size };
  });
  const main = stories.sort((a, b) => b.distinct - a.distinct).slice(0, MAIN_STORIES);
  const held = main.reduce((sum, { members }) => sum + members.length, 0);
  byId("briefing").hidden = !main.length;
  byId("briefing-note").textContent = [
    `${counted(main.length, "main story", "main stories")} of ${number(stories.length)},`,
    `with ${percent(held, posts.length)} of the posts.`,
    scale?.halfway
      ? `Rise and fall compare the posts before and after ${moment(scale.halfway)} UTC, the halfway mark.`
      : "No rise or fall is shown, for want of dates.",
  ].join(" ");
  fill(byId("stories"), ...main.map((entry) => storyItem(entry, report)));
  offerUnfolding(byId("stories"));
}
