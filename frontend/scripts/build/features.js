// A folder of src/ with an index.ts is a feature. Its code, styles and sentences are fetched when
// it is first shown, and which those are follows from what it imports.

import { readFile } from "node:fs/promises";

const featureEntry = /src[\\/](\w+)[\\/]index\.ts$/;

/**
 * esbuild makes a chunk for each set of entries that share code, which would cut the first load
 * into dozens of files. It stays whole if every feature imports all of it.
 * @type {import("esbuild").Plugin}
 */
export const wholeFirstLoad = {
  name: "whole-first-load",
  setup(build) {
    build.onLoad({ filter: featureEntry }, async ({ path }) => ({
      contents: `import "../app/App";\n${await readFile(path, "utf8")}`,
      loader: "ts",
    }));
  },
};

/**
 * The source files of the first load, as "main", and those that each feature adds to it. Each
 * list is in the order of the imports, which is the order of the styles' cascade.
 * @param {import("esbuild").Metafile} metafile
 * @param {string} main
 */
export function sourcesByPart({ inputs }, main) {
  /** @type {(path: string, seen: Set<string>) => string[]} */
  function reach(path, seen) {
    if (seen.has(path) || !path.startsWith("src/")) return [];
    seen.add(path);
    const imports = inputs[path]?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
    return [...imports.flatMap((imported) => reach(imported.path, seen)), path];
  }
  const first = reach(main, new Set());
  const parts = new Map([["main", first]]);
  for (const path of Object.keys(inputs).sort()) {
    const feature = path.match(featureEntry)?.[1];
    if (feature && path.startsWith("src/")) parts.set(feature, reach(path, new Set(first)));
  }
  return parts;
}
