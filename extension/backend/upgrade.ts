import { browser } from "wxt/browser";
import { stored } from "../storage/stored";
import { readWritten } from "./pairing";

/** Names the sources that this worker was built from. wxt.config.ts sets it. */
declare const M3_BUILD: string;

const lastReload = stored("reloaded", { build: "" });

/** After an upgrade `m3 serve` replaces the extension's files, which the browser does not notice. */
export async function reloadIfReplaced(): Promise<void> {
  const build = (await readWritten<{ build: string }>("build.json"))?.build ?? M3_BUILD;
  // Once for each build: a browser stops an extension that keeps reloading.
  if (build === M3_BUILD || build === (await lastReload.read()).build) return;
  await lastReload.update(() => ({ build }));
  browser.runtime.reload();
}
