import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readCatalogue } from "../../scripts/build/catalogue.js";

/** Imports a TypeScript module from src/, in a language, to test what needs no browser. */
export async function importSource(path, tag = "en") {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from "./${path}";
        export { addWords } from "./words/say";
        export { language } from "./words/locale";`,
      resolveDir: fileURLToPath(new URL("../../src", import.meta.url)),
    },
    define: { "navigator.languages": JSON.stringify([tag]) },
    bundle: true,
    format: "esm",
    write: false,
  });
  const code = Buffer.from(outputFiles[0].contents).toString("base64");
  const module = await import(`data:text/javascript;base64,${code}`);
  module.addWords(tag, readCatalogue(tag));
  module.language.value = tag;
  return module;
}
