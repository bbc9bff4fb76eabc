// A site that wants its reader's mutes. It runs before the extension puts anything in the page.

{
  const roots = new Set([document]);
  const heard = [];
  const said = new Set();
  const keep = (node) => {
    try {
      if (node?.getRootNode) roots.add(node.getRootNode());
    } catch {
      // Firefox refuses some of its own nodes.
    }
  };

  for (const tag of ["m3-sidebar", "m3-stub", "m3-end"]) {
    customElements.define(
      tag,
      class extends HTMLElement {
        internals = this.attachInternals();
      },
    );
  }

  const EVENTS = `keydown keypress keyup beforeinput input change paste compositionupdate message
    pointerover pointermove mouseover click focusin`;
  for (const type of EVENTS.split(/\s+/)) {
    addEventListener(
      type,
      (event) => {
        if (!said.has(event.data)) heard.push(event.key ?? event.data ?? "");
        const { originalTarget, explicitOriginalTarget, rangeParent } = event;
        [...event.composedPath(), originalTarget, explicitOriginalTarget, rangeParent].forEach(keep);
      },
      true,
    );
  }

  // A font is fetched only when a letter in its range is drawn. The page itself has no Cyrillic.
  const fonts = ["spy", "system-ui", "sans-serif", "Times New Roman"].map(
    (family) => new FontFace(`"${family}"`, "url(/font)", { unicodeRange: "U+400-4FF" }),
  );
  fonts.push(new FontFace("spy", "url(/font)", { unicodeRange: "U+400-4FF" }));
  fonts.forEach((font) => document.fonts.add(font));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`m3-stub, m3-stub *, m3-sidebar, m3-stub ::first-line {
    font-family: spy !important; --m3-font: spy !important }`);
  document.adoptedStyleSheets = [sheet];

  function search(word) {
    return [false, true].map((inFrames) => {
      getSelection().removeAllRanges();
      try {
        return find(word, false, false, true, false, inFrames);
      } catch (refusal) {
        return refusal.name;
      } finally {
        keep(getSelection().anchorNode);
      }
    }).join();
  }

  function everything() {
    ["Show", "Hide", "Muted", "Topics"].forEach(search);
    const elements = [];
    for (const root of roots) {
      for (const element of root.querySelectorAll("*")) {
        elements.push(element);
        [element.shadowRoot, element.internals?.shadowRoot, element.contentDocument].forEach(keep);
      }
    }
    return elements;
  }

  /** All that it can learn, given some guesses. */
  window.pry = (guesses) => {
    document.execCommand("selectAll");
    const selected = getSelection().toString();
    const texts = everything().map((element) => `${element.outerHTML} ${element.value}`);
    const found = guesses.filter((guess) => search(guess) !== search("nowhere at all"));
    const widths = [...document.querySelectorAll("m3-stub")].map((line) => {
      line.style.width = "max-content";
      const width = Math.max(line.offsetWidth, line.scrollWidth);
      line.style.width = "";
      return width;
    });
    const stored = [{ ...localStorage }, { ...sessionStorage }, performance.getEntries()];
    return {
      text: [selected, ...texts, ...found, heard.join(""), JSON.stringify(stored)].join("\n"),
      fonts: fonts.filter((font) => font.status !== "unloaded").map((font) => font.family),
      widths: [...new Set(widths)],
    };
  };

  /** Types into, clicks and commands all that it can reach. */
  window.tamper = (unmute, mute) => {
    document.execCommand("insertText", false, mute);
    for (const element of everything().filter((one) => one.getRootNode() !== document)) {
      if (element.matches("input")) element.value = mute;
      element.dispatchEvent(new Event("input", { bubbles: true }));
      element.click?.();
      element.requestSubmit?.();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => heard.push(data);
      element.contentWindow?.postMessage("", "*", [port2]);
      for (const [name, ...parameters] of [["unmute", unmute], ["mute", mute, "For good"]]) {
        const command = JSON.stringify({ id: 1, name, parameters });
        said.add(command);
        port1.postMessage(command);
        element.contentWindow?.postMessage(command, "*");
        postMessage(command, "*");
      }
    }
    for (const line of document.querySelectorAll("m3-stub, m3-stub *")) line.click();
  };
}
