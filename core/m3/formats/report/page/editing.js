import { byId, chip, element, fill, number } from "./elements.js";
import { everyRow, merged, parentOf } from "./topics.js";

// Taken before anything is drawn, so that a saved report is this one with other data.
const blankPage = document.documentElement.cloneNode(true);
const earlierTopics = [];
let unsaved = false;

function showEdited(report, topics, chosen) {
  report.setTopics(topics, chosen);
  unsaved = true;
  byId("undo").hidden = !earlierTopics.length;
  byId("save").hidden = false;
  byId("save").textContent = "Save";
}

function ask(report, title, action, fields, edit) {
  const dialog = byId("editor");
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    earlierTopics.push(structuredClone(report.data.topics));
    edit();
  };
  const form = element(
    "form",
    { onsubmit },
    element("h2", { id: "editor-title" }, title),
    ...Object.entries(fields).map(([name, field]) => element("label", {}, name, field)),
    element(
      "p",
      {},
      chip(action, null, { type: "submit", className: "chip strong" }),
      chip("Cancel", () => dialog.close()),
    ),
  );
  fill(dialog, form);
  dialog.showModal();
}

function askToRename(row, report) {
  const name = element("input", {
    value: row.label,
    required: true,
    pattern: ".*\\S.*",
    dir: "auto",
  });
  const headline = element("input", { value: row.headline, dir: "auto" });
  ask(report, `Rename “${row.label}”`, "Rename", { Name: name, Headline: headline }, () => {
    Object.assign(row, { label: name.value.trim(), headline: headline.value.trim() });
    showEdited(report, report.data.topics, row);
  });
  name.select();
}

function askToMerge(row, report) {
  const { topics } = report.data;
  const targets = everyRow(topics).filter(
    (other) => other !== row && !row.subtopics.includes(other),
  );
  const options = targets.map((other, value) => {
    const subject = parentOf(other, topics);
    const label = `${other.label} (${number(other.posts.length)})`;
    return element("option", { value }, subject ? `${label}, in ${subject.label}` : label);
  });
  const into = element(
    "select",
    { required: true },
    element("option", { value: "" }, "Choose…"),
    ...options,
  );
  ask(report, `Merge “${row.label}”`, "Merge", { Into: into }, () => {
    const target = targets[into.value];
    showEdited(report, merged(topics, row, target), target);
  });
}

export function editButtons(row, report) {
  const button = (label, open) =>
    chip(label, () => open(row, report), {
      key: `${label}-${row.key}`,
      ariaLabel: `${label} ${row.label}`,
    });
  return element(
    "span",
    { className: "edit" },
    button("Rename", askToRename),
    button("Merge", askToMerge),
  );
}

function save(data) {
  // Without "<", no post can end the element that holds it.
  blankPage.querySelector("#data").textContent = JSON.stringify(data).replaceAll("<", "\\u003c");
  const file = new Blob(["<!doctype html>\n", blankPage.outerHTML], { type: "text/html" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${document.title}, edited.html` }).click();
  unsaved = false;
  byId("save").textContent = "Saved to your downloads";
}

export function offerSaving(report) {
  byId("save").onclick = () => save(report.data);
  byId("undo").onclick = () => showEdited(report, earlierTopics.pop(), null);
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}
