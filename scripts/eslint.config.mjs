// For the scripts of plain pages: the report, the demo and the tests. extension/ has its own rules.
import { createRequire } from "node:module";

const require = createRequire(new URL("../extension/", import.meta.url));

export default [
  { ignores: ["extension/", ".*/"] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: require("globals").browser } },
];
