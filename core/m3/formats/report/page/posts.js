import { day } from "./calendar.js";
import { coloured, element, link } from "./elements.js";
import { covered } from "./search.js";

export const ORIGINS = { own: "Your posts", like: "Your likes" };
const BADGES = { own: "Yours", like: "Liked" };
const WORTH_FOLDING = 1.6;
const HANDLE_OR_ADDRESS = /(@\w[\w.@-]*\w|https?:\/\/[!-~]+)/;
const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}]/gu;

/** By most of the letters. A browser goes by the first, which may be in a handle. */
function directionOf(words) {
  const count = (letters) => words.match(letters)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

function withMarks(text, marks) {
  const pieces = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = marks.indexOf(!marks[start], start);
    if (end < 0) end = text.length;
    const piece = text.slice(start, end);
    pieces.push(marks[start] ? element("mark", {}, piece) : piece);
  }
  return pieces;
}

export function paragraph(className, text, patterns = []) {
  const marks = covered(text, patterns);
  const parts = text.split(HANDLE_OR_ADDRESS);
  const children = parts.flatMap((part, index) => {
    const pieces = withMarks(part, marks.splice(0, part.length));
    return index % 2 ? element("bdi", { dir: "ltr" }, ...pieces) : pieces;
  });
  const dir = directionOf(parts.filter((_, index) => index % 2 === 0).join(" "));
  return element("p", { className, dir }, ...children);
}

export function postItem(post, { state, choose, toggle }, { within, typical } = {}) {
  const { text, context, author, time, url, origin } = post;
  const row = post.subtopic ?? post.topic;
  const tag = { className: "tag", style: coloured(row), onclick: () => choose(row) };
  return element(
    "li",
    {},
    element(
      "div",
      { className: "words folded" },
      text && paragraph("text", text, state.patterns),
      context && paragraph("context", context, state.patterns),
    ),
    element(
      "p",
      { className: "byline" },
      typical && element("span", { className: "badge" }, "Typical"),
      origin && element("span", { className: `badge ${origin}` }, BADGES[origin]),
      row !== within && element("button", tag, element("bdi", {}, row.label)),
      author && element("button", { dir: "auto", onclick: () => toggle("author", author) }, author),
      time !== null && element("span", {}, day(time)),
      url && link(url, "Open"),
    ),
  );
}

/** Once they are drawn, since only then is it known which posts overflow. */
export function offerUnfolding(container) {
  const measured = [...container.querySelectorAll(".folded")].map((words) => {
    const found = words.querySelector("mark")?.getBoundingClientRect();
    const hidesMatch = found?.bottom > words.getBoundingClientRect().bottom;
    return [words, words.scrollHeight > WORTH_FOLDING * words.clientHeight, hidesMatch];
  });
  for (const [words, isLong, hidesMatch] of measured) {
    words.classList.replace("folded", isLong ? "long" : "short");
    if (!isLong) continue;
    const button = element("button", { className: "unfold" });
    const unfold = (open) => {
      words.classList.toggle("folded", !open);
      button.ariaExpanded = open;
      button.textContent = open ? "Show less" : "Show all";
      button.onclick = () => unfold(!open);
    };
    unfold(hidesMatch);
    words.nextElementSibling.append(button);
  }
}

/** The most typical first, with no two copies, and from different authors where there are any. */
export function typicalPosts(row, members, most) {
  const rank = new Map(row.typical.map((place, index) => [place, index]));
  const order = (post) => rank.get(post.place) ?? rank.size;
  const candidates = members.toSorted((a, b) => order(a) - order(b));
  const chosen = [];
  const isNew = (post) =>
    chosen.every((one) => one.original !== post.original && one.text !== post.text);
  const isNewVoice = (post) =>
    rank.has(post.place) && chosen.every((one) => one.author !== post.author);
  while (chosen.length < most) {
    const fresh = candidates.filter(isNew);
    if (!fresh.length) break;
    chosen.push(fresh.slice(0, 6).find(isNewVoice) ?? fresh[0]);
  }
  return chosen;
}
