/* global number, dateFormat, drawMap, timeScale, drawVolume */
// Users' text reaches the page only as text nodes, never as markup.

const PAGE = 50;
const LISTED_TOPICS = 200;
const ACTIVE_AUTHORS = 5;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const day = dateFormat({ dateStyle: "medium" });

const { topics } = data;
const ungrouped = { label: "Ungrouped", colour: "var(--rest)", typical: [], subtopics: [] };
const posts = data.posts.map(([text, author, time, url]) => {
  return { text, author, time, url, topic: ungrouped, subtopic: null, period: null };
});
topics.forEach((topic, index) => {
  topic.colour = `hsl(${(215 + index * 137.5) % 360} var(--tone))`; // The golden angle.
  for (const place of topic.posts) posts[place].topic = topic;
  for (const subtopic of topic.subtopics) {
    subtopic.colour = topic.colour;
    for (const place of subtopic.posts) posts[place].subtopic = subtopic;
  }
});
const dated = posts.filter((post) => post.time !== null).sort((a, b) => b.time - a.time);
const scale = dated.length ? timeScale(dated.at(-1).time, dated[0].time) : null;
for (const post of dated) post.period = scale.periodOf(post.time);
const newestFirst = dated.concat(posts.filter((post) => post.time === null));

const unfiltered = { topic: null, subtopic: null, author: null, period: null, words: [] };
const state = { ...unfiltered, shown: PAGE, listed: LISTED_TOPICS };

function update(changes) {
  const focused = document.activeElement?.dataset.key;
  Object.assign(state, { shown: PAGE }, changes);
  draw();
  if (focused) document.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
}

const toggle = (name, value) => update({ [name]: state[name] === value ? null : value });

function chooseTopic(topic) {
  update({ topic: state.topic === topic ? null : topic, subtopic: null, author: null });
  if (state.topic) byId("detail").scrollIntoView({ block: "nearest" });
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const link = (href, text) => element("a", { href, target: "_blank", rel: "noreferrer" }, text);

function tally(items, field) {
  const counts = new Map();
  for (const { [field]: key } of items) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function row(key, { label, colour }, count, most, pressed, onclick) {
  const button = element(
    "button",
    { className: "row", title: label, style: `--colour: ${colour}`, onclick },
    element("span", { className: "name", dir: "auto" }, label),
    element("span", { className: "count" }, number(count)),
    element("span", { className: "bar", style: `width: ${Math.min(100, (100 * count) / most)}%` }),
  );
  button.dataset.key = key;
  button.setAttribute("aria-pressed", pressed);
  return element("li", {}, button);
}

function drawTopics(found, counts) {
  const size = (topic) => counts.get(topic) ?? 0;
  const listed = topics.filter((topic) => size(topic) || topic === state.topic);
  listed.sort((a, b) => size(b) - size(a));
  const most = size(listed[0]) || 1;
  const shown = listed.filter((topic, rank) => rank < state.listed || topic === state.topic);
  const subtopicCounts = tally(found, "subtopic");
  const rows = [...shown, ...(size(ungrouped) ? [ungrouped] : [])].map((topic) => {
    const chosen = topic === state.topic;
    const key = `topic${topics.indexOf(topic)}`;
    const item = row(key, topic, size(topic), most, chosen, () => chooseTopic(topic));
    const parts = (chosen ? topic.subtopics : []).map((part, index) => {
      const count = subtopicCounts.get(part) ?? 0;
      const choose = () => toggle("subtopic", part);
      return row(`part${index}`, part, count, size(topic), part === state.subtopic, choose);
    });
    if (parts.length) item.append(element("ul", { ariaLabel: "Subtopics" }, ...parts));
    return item;
  });
  if (listed.length > shown.length) {
    const onclick = () => update({ listed: state.listed + 5 * LISTED_TOPICS });
    const label = `${number(listed.length - shown.length)} smaller topics`;
    rows.push(element("li", {}, element("button", { className: "chip", onclick }, label)));
  }
  byId("topics").replaceChildren(...rows);
}

function highlighted(text) {
  if (!state.words.length) return [text];
  const words = state.words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = text.split(new RegExp(`(${words.join("|")})`, "i"));
  return pieces.map((piece, index) => (index % 2 ? element("mark", {}, piece) : piece));
}

function postItem({ text, author, time, url, topic }) {
  const tag = { className: "tag", style: `--colour: ${topic.colour}` };
  return element(
    "li",
    {},
    element("p", { className: "text", dir: "auto" }, ...highlighted(text)),
    element(
      "p",
      { className: "byline" },
      topic !== state.topic &&
        element("button", { ...tag, onclick: () => chooseTopic(topic) }, topic.label),
      author && element("button", { onclick: () => toggle("author", author) }, author),
      time !== null && element("span", {}, day(time)),
      url && link(url, "Open"),
    ),
  );
}

function drawDetail(members) {
  const topic = state.subtopic ?? state.topic;
  byId("detail").hidden = !topic;
  if (!topic) return;
  const authors = [...tally(members, "author")].sort((a, b) => b[1] - a[1]);
  const active = authors.slice(0, ACTIVE_AUTHORS).map(([name, count], index) => {
    const look = { label: name, colour: topic.colour };
    const choose = () => toggle("author", name);
    return row(`author${index}`, look, count, authors[0][1], name === state.author, choose);
  });
  const typical = topic.typical.map((place) => postItem(posts[place]));
  const side = (className, title, list, items) =>
    items.length > 0 &&
    element("div", { className }, element("h3", {}, title), element("ul", list, ...items));
  const share = ((100 * members.length) / posts.length).toFixed(1);
  const article = topic.wikipedia;
  const parts = [
    element(
      "h2",
      {},
      element("bdi", {}, topic.label),
      element("small", {}, ` ${counted(members.length, "post")}, ${share}% of all`),
    ),
    topic.otherLabels?.length > 0 &&
      element("p", { className: "aside" }, `Also: ${topic.otherLabels.join(", ")}`),
    article && element("p", {}, `${article.summary} `, link(article.url, "Wikipedia")),
    element(
      "div",
      { className: "sides" },
      side("typical", "Typical posts", { className: "posts" }, typical),
      side("authors", "Most active authors", {}, active),
    ),
  ];
  byId("detail").style.setProperty("--colour", topic.colour);
  byId("detail").replaceChildren(...parts.filter(Boolean));
}

function drawPosts(visible) {
  const chip = (label, changes) =>
    label && element("button", { className: "chip", onclick: () => update(changes) }, `${label} ×`);
  const chips = [
    chip(state.topic?.label, { topic: null, subtopic: null }),
    chip(state.subtopic?.label, { subtopic: null }),
    chip(state.author, { author: null }),
    chip(state.period !== null && scale.label(state.period), { period: null }),
  ];
  byId("filters").replaceChildren(...chips.filter(Boolean));
  byId("shown").textContent = counted(visible.length, "post");
  byId("posts").replaceChildren(...visible.slice(0, state.shown).map(postItem));
  byId("more").hidden = visible.length <= state.shown;
}

function hasWords(post) {
  const label = post.topic === ungrouped ? "" : post.topic.label;
  post.searchable ??= `${post.text}\n${post.author}\n${label}`.toLowerCase();
  return state.words.every((word) => post.searchable.includes(word));
}

/** Each view leaves out the filter that it sets itself, so that its other choices stay in sight. */
function draw() {
  const passes = (field) => (post) => state[field] === null || post[field] === state[field];
  const inTopic = (post) => passes("topic")(post) && passes("subtopic")(post);
  const found = (state.words.length ? newestFirst.filter(hasWords) : newestFirst).filter(
    passes("author"),
  );
  const inPeriod = found.filter(passes("period"));
  const counts = tally(inPeriod, "topic");
  const { topic: chosen, period } = state;
  drawTopics(inPeriod, counts);
  drawMap(byId("map"), data.map, topics, { chosen, counts, choose: chooseTopic });
  drawDetail(posts.filter(inTopic));
  if (scale) {
    const choose = (index) => toggle("period", index);
    drawVolume(byId("volume"), scale, found.filter(inTopic), topics, { chosen, period, choose });
  }
  drawPosts(inPeriod.filter(inTopic));
}

const authorCount = tally(posts, "author").size;
byId("totals").textContent = [
  counted(posts.length, "post"),
  counted(topics.length, "topic"),
  authorCount > 1 && counted(authorCount, "author"),
  scale && [...new Set([day(dated.at(-1).time), day(dated[0].time)])].join(" to "),
]
  .filter(Boolean)
  .join(" · ");
const mapped = data.map.bubbles.length;
byId("map-card").hidden = mapped < 2;
byId("map-note").textContent =
  `${mapped < topics.length ? `The ${mapped} largest topics. ` : ""}Neighbours are alike.`;
byId("volume-card").hidden = !scale;
byId("volume-note").textContent = scale ? `Posts per ${scale.name}, UTC. Click to filter.` : "";
byId("notes").textContent = [...data.notes, "Made with M3."].join(" ");
byId("more").onclick = () => update({ shown: state.shown + 4 * PAGE });
byId("search").oninput = ({ target }) =>
  update({ words: target.value.toLowerCase().split(/\s+/).filter(Boolean) });
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  byId("search").value = "";
  update(unfiltered);
});
draw();
