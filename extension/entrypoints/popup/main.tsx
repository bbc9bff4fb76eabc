import { render } from "preact";
import { browser } from "wxt/browser";
import { openOptions } from "../../backend/messages";
import { BackendState } from "../../options/backend-state";
import { followSystemColours } from "../../options/colours";
import { ThisSite } from "../../options/this-site";

followSystemColours();
const [tab] = await browser.tabs.query({ active: true, currentWindow: true });

render(
  <main>
    <h1>M3</h1>
    <BackendState />
    <ThisSite tab={tab} />
    <button class="link" onClick={openOptions}>
      Options and mutes
    </button>
  </main>,
  document.body,
);
