const BROWSERS = {
  chrome: { family: "chromium", address: "chrome://extensions" },
  edge: { family: "chromium", address: "edge://extensions" },
  brave: { family: "chromium", address: "brave://extensions" },
  firefox: { family: "firefox", address: "about:debugging#/runtime/this-firefox" },
};
const LOOK_EVERY_MS = 1000;
const COPIED_FOR_MS = 2000;

const part = (id) => document.getElementById(id);
let extensions;

function thisBrowser() {
  if (navigator.brave) return "brave";
  const marks = { firefox: "Firefox/", edge: "Edg/", chrome: "Chrome/" };
  return Object.keys(marks).find((name) => navigator.userAgent.includes(marks[name]));
}

/** The folder is a hidden one, which a file dialog does not offer. */
function howToPaste() {
  if (navigator.userAgent.includes("Windows")) return "Paste it into the dialog's name field.";
  const keys = navigator.userAgent.includes("Mac") ? "⇧⌘G" : "Ctrl+L";
  return `In the dialog, press ${keys} and paste it.`;
}

/** Unchanged text is left alone, so that it stays selected and is not read out again. */
function write(element, text) {
  if (element.dataset.text === text) return;
  element.dataset.text = text;
  // The backend writes commands between backticks.
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
  element.replaceChildren(...text.split("`").map((piece, i) => (i % 2 ? code(piece) : piece)));
}

function showSteps() {
  const chosen = document.querySelector("[name=browser]:checked").value;
  const { family, address } = BROWSERS[chosen];
  for (const step of document.querySelectorAll("[data-family]"))
    step.hidden = step.dataset.family !== family;
  part("edge-note").hidden = chosen !== "edge";
  part("address").textContent = address;
  part("kind").textContent = family === "firefox" ? "file" : "folder";
  part("path").textContent = extensions?.[family] ?? "";
}

function showStatus(row, { state, progress, message }) {
  const bar = row.querySelector("progress");
  row.className = state;
  bar.hidden = state !== "downloading" && state !== "importing";
  if (progress === null) bar.removeAttribute("value");
  else bar.value = progress;
  write(row.querySelector("span"), message);
}

function show(state) {
  if (JSON.stringify(state.extensions) !== JSON.stringify(extensions)) {
    extensions = state.extensions;
    showSteps();
  }
  part("extension").className = state.connected ? "ready" : "";
  write(
    part("extension").querySelector("span"),
    state.connected ? "Connected" : "Waiting for you to add it",
  );
  part("next").hidden = !state.connected;
  showStatus(part("model"), state.model);
  showStatus(part("wikipedia"), state.wikipedia);
}

async function follow() {
  const state = await fetch("state")
    .then((response) => response.ok && response.json())
    .catch(() => undefined);
  part("stopped").hidden = Boolean(state);
  if (state) show(state);
  setTimeout(follow, LOOK_EVERY_MS);
}

for (const button of document.querySelectorAll(".copyable button")) {
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_FOR_MS);
  });
}
document.querySelector("fieldset").addEventListener("change", showSteps);
document.querySelector(`[value=${thisBrowser() ?? "chrome"}]`).checked = true;
part("unsupported").hidden = thisBrowser() !== undefined;
part("pasting").textContent = howToPaste();
showSteps();
follow();
