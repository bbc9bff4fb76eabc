// A small single-page app that behaves as the real sites are documented to. `window.setup` holds
// the site's name and its feeds, and `window.site` lets a test count loads and add posts.

import { MARKUP } from "./markup.js";
import { RecyclingList } from "./recycling.js";

const { name, feeds, batch = 40, delay = 30, dark = false, without_m3 = false } = window.setup;
const markup = MARKUP[name];
const loaded = Object.fromEntries(Object.keys(feeds).map((tab) => [tab, []]));
const scrollTops = {};
let tab = Object.keys(feeds)[0];
let list;
let isLoading = false;

function element(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return template.content.firstElementChild;
}

const row = (post) => element(post.html ?? markup.row(post));

class PlainList {
  constructor(container) {
    this.container = container;
  }

  append(posts) {
    const rows = posts.map(row);
    this.container.append(...rows);
    rows.forEach((added) => markup.watch?.(added));
  }
}

function showList(posts) {
  list?.stop?.();
  const container = element(markup.list);
  document.querySelector("#list").replaceChildren(container);
  list = name === "x" ? new RecyclingList(container, row) : new PlainList(container);
  markup.layOut?.(container);
  list.append(posts);
}

function show() {
  const id = markup.idIn(location.pathname);
  const all = Object.values(feeds).flat();
  const thread = all.filter((post) => post.id === id || post.reply_to === id);
  showList(id ? thread : loaded[tab]);
  scrollTo(0, id ? 0 : (scrollTops[tab] ?? 0));
  for (const button of document.querySelectorAll("[role=tab]")) {
    button.ariaSelected = button.textContent === tab;
  }
}

/** The hungriest kind of feed: it loads whenever its end is near, with or without a scroll. */
function loadIfEndIsNear() {
  // A real site's first posts take a round trip, and so arrive after the extension has started.
  if (!without_m3 && !document.querySelector("m3-sidebar")) return;
  const isNear = document.querySelector("#end").getBoundingClientRect().top < 1.5 * innerHeight;
  const next = feeds[tab].slice(loaded[tab].length, loaded[tab].length + batch);
  if (!isNear || isLoading || !next.length || markup.idIn(location.pathname)) return;
  isLoading = true;
  window.site.loads++;
  setTimeout(() => {
    window.site.add(next);
    isLoading = false;
  }, loaded[tab].length ? delay : 30);
}

window.site = {
  loads: 0,
  add(posts) {
    loaded[tab].push(...posts);
    list.append(posts);
  },
};

const tabs = Object.keys(feeds).map((label) => `<button role="tab">${label}</button>`);
const content = `<div role="tablist">${tabs.join("")}</div><div id="list"></div><div id="end"></div>`;
document.body.style.cssText = dark ? "background: #000; color: #eee" : "background: #fff";
document.body.append(element(markup.shell(content)));
history.scrollRestoration = "manual";

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  const chosen = event.target.closest("[role=tab]");
  if (!link && !chosen) return;
  event.preventDefault();
  scrollTops[tab] = scrollY;
  if (link) history.pushState(null, "", link.href);
  else tab = chosen.textContent;
  show();
});
addEventListener("popstate", show);
addEventListener("resize", () => markup.layOut?.(list.container));
addEventListener("scroll", loadIfEndIsNear);
setInterval(loadIfEndIsNear, 50);
show();
