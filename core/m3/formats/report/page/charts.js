// The map and the volume chart. report.js follows this file in one script.

const HOUR = 3600;
const DAY = 24 * HOUR;
const MOST_PERIODS = 90;
const STACKED_TOPICS = 8;

export const number = (count) => count.toLocaleString();

export const dateFormat = (options) => {
  const format = new Intl.DateTimeFormat(undefined, { timeZone: "UTC", ...options });
  return (seconds) => format.format(seconds * 1000);
};

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function drawMap(svg, map, topics, { chosen, counts, choose }) {
  svg.setAttribute("viewBox", `0 0 ${map.width} ${map.height}`);
  const bubbles = map.bubbles.map(({ x, y, radius, label }, index) => {
    const topic = topics[index];
    const dim = (chosen && chosen !== topic) || !counts.get(topic);
    const bubble = shape(
      "g",
      { class: dim ? "bubble dim" : "bubble", style: `--colour: ${topic.colour}` },
      shape("title", {}, `${topic.label}: ${number(topic.posts.length)} posts`),
      shape("circle", { cx: x, cy: y, r: radius }),
      shape("text", { x, y: y + radius + 14 }, label),
    );
    bubble.addEventListener("click", () => choose(topic));
    return bubble;
  });
  svg.replaceChildren(...bubbles);
}

const evenUnit = (name, length, options, offset = 0) => ({
  name,
  index: (time) => Math.floor((time - offset) / length),
  start: (index) => index * length + offset,
  label: dateFormat(options),
});

const monthsUnit = (name, months, options) => ({
  name,
  index(time) {
    const date = new Date(time * 1000);
    return Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months);
  },
  start: (index) => Date.UTC(Math.floor((index * months) / 12), (index * months) % 12) / 1000,
  label: dateFormat(options),
});

const clock = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const UNITS = [
  evenUnit("minute", 60, clock),
  evenUnit("5 minutes", 300, clock),
  evenUnit("15 minutes", 900, clock),
  evenUnit("hour", HOUR, clock),
  evenUnit("6 hours", 6 * HOUR, clock),
  evenUnit("day", DAY, { dateStyle: "medium" }),
  evenUnit("week", 7 * DAY, { dateStyle: "medium" }, 4 * DAY), // The first Monday of 1970.
  monthsUnit("month", 1, { month: "short", year: "numeric" }),
  monthsUnit("quarter", 3, { month: "short", year: "numeric" }),
  monthsUnit("year", 12, { year: "numeric" }),
];

/** The finest periods that cover the times in few enough bars. */
export function timeScale(first, last) {
  const count = (unit) => unit.index(last) - unit.index(first) + 1;
  const unit = UNITS.find((candidate) => count(candidate) <= MOST_PERIODS) ?? UNITS.at(-1);
  const origin = unit.index(first);
  return {
    name: unit.name,
    count: count(unit),
    periodOf: (time) => unit.index(time) - origin,
    label: (period) => unit.label(unit.start(origin + period)),
  };
}

/** The largest topics keep their colours in the stack; the others share a grey. */
export function drawVolume(svg, scale, posts, topics, { chosen, period, choose }) {
  const [width, height, left, top, floor] = [900, 160, 48, 8, 138];
  const layers = chosen ? [chosen] : topics.slice(0, STACKED_TOPICS);
  const stacks = Array.from({ length: scale.count }, () => Array(layers.length + 1).fill(0));
  for (const post of posts) {
    const layer = layers.indexOf(post.topic);
    if (post.period !== null) stacks[post.period][layer < 0 ? layers.length : layer]++;
  }
  const totals = stacks.map((stack) => stack.reduce((sum, count) => sum + count));
  const peak = Math.max(1, ...totals);
  const step = (width - left) / scale.count;
  const bars = stacks.map((stack, index) => {
    const x = left + index * step;
    let y = floor;
    const parts = stack.map((count, layer) => {
      const size = (count / peak) * (floor - top);
      y -= size;
      const style = `fill: ${layers[layer]?.colour ?? "var(--rest)"}`;
      return shape("rect", { x: x + step * 0.1, y, width: step * 0.8, height: size, style });
    });
    const bar = shape(
      "g",
      { class: period === null || period === index ? "period" : "period dim" },
      shape("title", {}, `${scale.label(index)}: ${number(totals[index])} posts`),
      shape("rect", { class: "area", x, y: top, width: step, height: floor - top }),
      ...parts,
    );
    bar.addEventListener("click", () => choose(index));
    return bar;
  });
  const axis = shape("g", { class: "axis" });
  for (const [y, count] of [
    [top, peak],
    [floor, 0],
  ]) {
    axis.append(
      shape("line", { x1: left, x2: width, y1: y, y2: y }),
      shape("text", { x: left - 8, y: y + 4, style: "text-anchor: end" }, number(count)),
    );
  }
  for (let index = 0; index < scale.count; index += Math.ceil(scale.count / 6)) {
    const x = left + (index + 0.5) * step;
    if (x < width - 50) axis.append(shape("text", { x, y: height - 4 }, scale.label(index)));
  }
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren(axis, ...bars);
}
