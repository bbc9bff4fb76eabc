import { defineConfig } from "wxt";

export default defineConfig({
  manifestVersion: 3,
  imports: false,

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
          data_collection_permissions: { required: ["none"] },
        },
      },
    }),
  }),
});
