import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { defineConfig } from "wxt";

function* sources(folder: string): Generator<Buffer> {
  for (const name of readdirSync(folder).sort()) {
    if (name.startsWith(".") || name === "node_modules") continue;
    const path = `${folder}/${name}`;
    if (statSync(path).isDirectory()) yield* sources(path);
    else yield readFileSync(path);
  }
}

// Not the time: Mozilla's reviewers must get the same files from the same sources.
const build = createHash("sha256")
  .update(Buffer.concat([...sources(".")]))
  .digest("hex");
const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8");

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  vite: () => ({ define: { M3_BUILD: JSON.stringify(build) } }),
  hooks: {
    "build:publicAssets": (_wxt, files) => {
      const licences = `This extension includes Preact and, under the same terms, WXT by Aaron Klinker with dequal by Luke Edwards and superlock by Kiko Beats.\n\n${preactLicence}`;
      files.push(
        { relativeDest: "build.json", contents: JSON.stringify({ build }) },
        { relativeDest: "LICENSES.txt", contents: licences },
      );
    },
  },

  manifest: ({ browser }) => ({
    name: "M3: topics for your timeline",
    short_name: "M3",
    // activeTab and scripting let a click turn M3 on for a Mastodon server of the user's choice.
    permissions: ["storage", "activeTab", "scripting"],
    host_permissions: ["http://127.0.0.1/*", "http://localhost/*"],
    optional_host_permissions: ["https://*/*", "http://*/*"],
    // The sidebar's frame. Any host may be a Mastodon server, so its address is one that no site can guess.
    web_accessible_resources: [
      {
        resources: ["topics.html"],
        matches: ["https://*/*", "http://*/*"],
        ...(browser !== "firefox" && { use_dynamic_url: true }),
      },
    ],
    commands: {
      "toggle-sidebar": {
        suggested_key: { default: "Alt+Shift+M" },
        description: "Show or hide the topics",
      },
    },
    ...(browser === "firefox" && {
      browser_specific_settings: {
        gecko: {
          id: "{5b0f6c1e-7a43-4d58-9c2b-3e8d1f0a6b74}",
          strict_min_version: "142.0",
          // Posts go to the backend. It is on this computer, but outside the add-on, which counts.
          data_collection_permissions: { required: ["websiteContent", "personalCommunications"] },
        },
      },
    }),
  }),
});
