import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readCatalogue } from "../../scripts/build/catalogue.js";

/** Imports a TypeScript module from src/, with the English catalogue, to test what needs no browser. */
export async function importSource(path) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from "./${path}"; export { addWords } from "./words/say";`,
      resolveDir: fileURLToPath(new URL("../../src", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  const code = Buffer.from(outputFiles[0].contents).toString("base64");
  const module = await import(`data:text/javascript;base64,${code}`);
  module.addWords("en", readCatalogue("en"));
  return module;
}
