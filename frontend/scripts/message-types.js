// Writes the types of the English catalogue's keys and arguments, for tsc and for editors.

import { writeFileSync } from "node:fs";
import { argumentsOf, isOpeningKey, isServerKey, readCatalogue, typeOf } from "./build/catalogue.js";

const lines = Object.entries(readCatalogue("en")).flatMap(([key, message]) => {
  const fields = [...argumentsOf(message)].map(([name, uses]) => `${name}: ${typeOf(uses)}`);
  return isServerKey(key) || isOpeningKey(key)
    ? []
    : `  "${key}": [${fields.length > 0 ? `args: { ${fields.join("; ")} }` : ""}];`;
});

writeFileSync(
  new URL("../src/words/messages.d.ts", import.meta.url),
  `// Written by scripts/message-types.js from words/en.json.

import type { Selector, Tag } from "./say";

export interface Messages {
${lines.join("\n")}
}
`,
);
