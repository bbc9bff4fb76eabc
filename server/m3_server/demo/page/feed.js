const BATCH = 60;
const MINUTES_APART = 3;
const ACCOUNTS = ["Amber", "Birch", "Coral", "Dune", "Ember", "Fern", "Glade"];

const feed = document.querySelector("[role=feed]");
const template = document.querySelector("template");

/** Mixes the subjects, in the same way at every visit. */
function mix(texts) {
  let state = 7;
  const random = () => (state = (state * 48271) % 2147483647);
  return texts
    .map((text) => ({ text, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ text }) => text);
}

function row(text, number) {
  const article = template.content.firstElementChild.cloneNode(true);
  const part = (selector) => article.querySelector(selector);
  const account = (number * 3) % ACCOUNTS.length;
  const minutes = (number + 1) * MINUTES_APART;
  article.dataset.id = part(".status").dataset.id = `post-${number}`;
  part(".avatar").textContent = ACCOUNTS[account][0];
  part(".avatar").style.setProperty("--hue", (360 * account) / ACCOUNTS.length + 40);
  part("strong").textContent = `Sample ${ACCOUNTS[account]}`;
  part(".display-name__account").textContent = `@sample_${ACCOUNTS[account].toLowerCase()}`;
  part("a").href = `/posts/${number}`;
  part("time").dateTime = new Date(Date.now() - minutes * 60_000).toISOString();
  part("time").textContent = minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h`;
  part(".status__content__text").textContent = text;
  return article;
}

const subjects = await (await fetch("/posts.json")).json();
const rows = mix(Object.values(subjects).flat()).map(row);
const opened = /^\/posts\/(\d+)$/.exec(location.pathname);

if (opened) {
  feed.append(rows[opened[1]] ?? "");
} else {
  // Like a real site, it loads more whenever its end comes near.
  const loadMore = ([end]) => end.isIntersecting && feed.append(...rows.splice(0, BATCH));
  new IntersectionObserver(loadMore, { rootMargin: "400px" }).observe(
    document.querySelector("#end"),
  );
}

const checkForSidebar = () => {
  document.querySelector("#no-extension").hidden = document.querySelector("m3-sidebar") !== null;
};
setInterval(checkForSidebar, 3000);
