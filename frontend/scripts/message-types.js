// Writes the types of the English catalogue's keys and arguments, for tsc and for editors.

import { writeFileSync } from "node:fs";
import { TYPE } from "@formatjs/icu-messageformat-parser";
import { argumentsOf, isOpeningKey, isServerKey, readCatalogue } from "./build/catalogue.js";

/** The narrowest type that suits all the uses of an argument. */
function typeOf(/** @type {Set<TYPE>} */ uses) {
  if (uses.has(TYPE.tag)) return "Tag";
  if ([TYPE.number, TYPE.plural, TYPE.date, TYPE.time].some((use) => uses.has(use))) return "number";
  return uses.has(TYPE.argument) ? "string" : "Selector";
}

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
