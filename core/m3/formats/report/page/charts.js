import {
  byId,
  coloured,
  counted,
  element,
  fill,
  number,
  shape,
  withArrowKeys,
} from "./elements.js";

const STACKED_TOPICS = 8;
const TICK_WIDTH = 150;
const WIDE_LETTER = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff00-\uff60]/;

function shortened(label, letters) {
  let room = letters;
  const fitting = [...label].filter((letter) => (room -= WIDE_LETTER.test(letter) ? 2 : 1) >= 0);
  return room >= 0 ? label : `${fitting.slice(0, -1).join("").trimEnd()}…`;
}

export function drawMap({ data, choose }) {
  const [wide, narrow] = data.maps;
  const mapped = data.topics.filter((topic) => wide.bubbles[topic.first.rank]);
  byId("map-card").hidden = mapped.length < 2;
  const svg = byId("map");
  const map = svg.parentNode.clientWidth < 600 ? narrow : wide;
  const bubbles = mapped.map((topic) => {
    const { x, y, radius } = map.bubbles[topic.first.rank];
    const r = radius * Math.sqrt(topic.posts.length / topic.first.size);
    const bubble = shape(
      "g",
      { class: "bubble", role: "button", style: coloured(topic) },
      shape("title", {}, `${topic.label}: ${counted(topic.posts.length, "post")}`),
      shape("circle", { cx: x, cy: y, r }),
      shape("text", { x, y: y + r + 14 }, shortened(topic.label, map.letters)),
    );
    bubble.onclick = () => choose(topic);
    bubble.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(topic);
    });
    return bubble;
  });
  withArrowKeys(bubbles, 0);
  svg.setAttribute("viewBox", `0 0 ${map?.width ?? 0} ${map?.height ?? 0}`);
  fill(svg, ...bubbles);
  const some = mapped.length < data.topics.length ? `The ${mapped.length} largest topics. ` : "";
  byId("map-note").textContent = `${some}Neighbours are alike.`;
}

export function countsByPeriod(posts, scale) {
  const counts = Array(scale.count).fill(0);
  for (const { period } of posts) if (period !== null) counts[period]++;
  return counts;
}

/** The largest topics keep their colours in the stack; the others share a grey. */
export function drawVolume(posts, { data, scale, state, toggle }) {
  const totals = countsByPeriod(posts, scale);
  const peak = Math.max(...totals);
  const stacked = state.topic ? [state.topic] : data.topics.slice(0, STACKED_TOPICS);
  const postsOf = (topic) => posts.filter((post) => post.topic === topic);
  const layers = stacked.map((topic) => [topic, countsByPeriod(postsOf(topic), scale)]);
  const bars = totals.map((total, period) => {
    const label = `${scale.label(period)}: ${counted(total, "post")}`;
    const parts = layers.map(([topic, counts]) => {
      const style = `${coloured(topic)}; height: ${(100 * counts[period]) / total}%`;
      return counts[period] > 0 && element("span", { style });
    });
    return element(
      "button",
      {
        key: `period${period}`,
        className: state.period === null || state.period === period ? "period" : "period dim",
        title: label,
        ariaLabel: label,
        ariaPressed: state.period === period,
        onclick: () => toggle("period", period),
      },
      element(
        "span",
        { className: "stack", style: `height: ${(100 * total) / (peak || 1)}%` },
        ...parts,
      ),
    );
  });
  withArrowKeys(bars, state.period ?? 0);
  fill(byId("volume"), ...bars);
  const step = Math.ceil(
    scale.count / Math.max(1, Math.floor(byId("volume").clientWidth / TICK_WIDTH)),
  );
  const ticks = totals.map((_, period) => {
    const style = `width: ${(100 * step) / scale.count}%`;
    const fits = period % step === 0 && period + 0.7 * step <= scale.count;
    return fits && element("span", { style }, scale.tick(period));
  });
  fill(byId("axis"), ...ticks);
  byId("volume-note").textContent =
    `Posts per ${scale.name}, UTC. The highest bar is ${number(peak)}.`;
}
