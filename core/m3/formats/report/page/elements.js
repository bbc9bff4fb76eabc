// Users' text reaches the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);
export const number = (count) => count.toLocaleString();
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;
export const percent = (part, whole) => {
  const share = (100 * part) / whole;
  return share > 0 && share < 0.1 ? "under 0.1%" : `${share.toFixed(share < 10 ? 1 : 0)}%`;
};

export const fill = (node, ...children) => node.replaceChildren(...children.filter(Boolean));

/** A `key` lets the focus return to the element when it is drawn again. */
export function element(tag, { key, ...properties }, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  if (key) node.dataset.key = key;
  fill(node, ...children);
  return node;
}

export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

export const link = (href, text) =>
  element("a", { href, target: "_blank", rel: "noreferrer" }, text);

export const chip = (label, onclick, properties = {}) =>
  element("button", { type: "button", className: "chip", onclick, ...properties }, label);

export const coloured = (topic) => `--colour: ${topic.colour}`;

/** One stop for Tab, and the arrow keys move within it. */
export function withArrowKeys(items, current) {
  items.forEach((item, index) => {
    item.tabIndex = index === current ? 0 : -1;
    item.onkeydown = (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: items.length - 1 };
      if (!(event.key in to)) return;
      event.preventDefault();
      items[to[event.key]]?.focus();
    };
  });
}

export function tally(items, field) {
  const counts = new Map();
  for (const { [field]: key } of items) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
