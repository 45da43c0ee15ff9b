// Builds the page into dist/, or into the folder given as the argument. The same sources always
// give the same bytes.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import {
  factsOf,
  isOpeningKey,
  isServerKey,
  keysIn,
  readCatalogues,
  refuse,
  strayKeys,
} from "./build/catalogue.js";
import { sourcesByPart, wholeFirstLoad } from "./build/features.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const destination = resolve(process.argv[2] ?? join(root, "dist"));
const read = (/** @type {string[]} */ ...path) => readFileSync(join(root, ...path), "utf8");
const hash = (/** @type {string} */ text) => createHash("sha256").update(text).digest("hex").slice(0, 8);
const main = "src/main.tsx";

/** @type {Map<string, string | Uint8Array>} */
const files = new Map();
/** The source files of everything that is bundled. */
const inputs = new Set();

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const result = await build({
    ...options,
    absWorkingDir: root,
    target: ["es2022", "chrome105", "firefox121", "safari16"],
    bundle: true,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "warning",
  });
  for (const { inputs: sources } of Object.values(result.metafile.outputs)) {
    for (const path of Object.keys(sources)) inputs.add(path);
  }
  return result;
}

const { metafile, outputFiles } = await bundle({
  entryPoints: [main],
  outdir: "assets",
  entryNames: "[name]-[hash]",
  format: "esm",
  splitting: true,
  plugins: [wholeFirstLoad],
  // esbuild would put every feature's styles into the first load, so they are bundled apart.
  loader: { ".css": "empty" },
  // Messages are parsed here, and never in the browser.
  alias: { "@formatjs/icu-messageformat-parser": "@formatjs/icu-messageformat-parser/no-parser.js" },
});
for (const { path, contents } of outputFiles) files.set(`assets/${basename(path)}`, contents);

const sources = sourcesByPart(metafile, main);
const sheetsOf = (/** @type {string} */ part) =>
  sources.get(part)?.filter((path) => path.endsWith(".css")) ?? [];

/** Bundles sheets into one file, and returns its address. */
async function addStyles(/** @type {string} */ name, /** @type {string[]} */ sheets) {
  const contents = sheets.map((path) => `@import "./${path}";`).join("\n");
  const { outputFiles } = await bundle({ stdin: { contents, loader: "css", resolveDir: root } });
  const css = outputFiles.map(({ text }) => text).join("");
  const address = `assets/${name}-${hash(css)}.css`;
  files.set(address, css);
  return address;
}

/** Each feature's stylesheets. They stay apart, so that one which two features share applies once. */
async function addFeatureStyles() {
  /** @type {Record<string, string[]>} */
  const styles = {};
  for (const part of sources.keys()) {
    if (part === "main") continue;
    styles[part] = await Promise.all(sheetsOf(part).map((path) => addStyles(basename(path, ".css"), [path])));
  }
  return styles;
}

/** Cuts each catalogue into the first load's sentences, each feature's, the openings' and the server's. */
function addWords() {
  const { catalogues, english } = readCatalogues();
  const keysOf = (/** @type {string[]} */ paths = []) => paths.flatMap((path) => keysIn(read(path), english));
  refuse(strayKeys(new Set(keysOf([...sources.values()].flat())), english));

  const first = new Set(keysOf(sources.get("main")));
  const parts = new Map([
    ["server", Object.keys(english).filter(isServerKey)],
    ["opening", Object.keys(english).filter(isOpeningKey)],
  ]);
  for (const [part, paths] of sources) {
    const keys = keysOf(paths).filter((key) => part === "main" || !first.has(key));
    if (keys.length > 0) parts.set(part, keys.sort());
  }
  // One version for them all keeps the page's list of them short, however many languages there are.
  const version = hash(JSON.stringify([[...catalogues], [...parts]]));
  for (const [language, catalogue] of catalogues) {
    for (const [part, keys] of parts) {
      const messages = Object.fromEntries(keys.map((key) => [key, catalogue[key]]));
      files.set(`assets/words-${language}-${part}-${version}.json`, JSON.stringify(messages));
    }
  }
  const languages = [...catalogues].map(([tag, catalogue]) => ({ tag, ...factsOf(catalogue) }));
  return { languages, parts: [...parts.keys()], version };
}

/**
 * The chunks that path needs before it can run, which the browser may as well fetch at once.
 * @param {string} path
 * @returns {string[]}
 */
function staticImports(path) {
  const direct = metafile.outputs[path]?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
  return direct.flatMap((chunk) => [chunk.path, ...staticImports(chunk.path)]);
}

async function indexPage() {
  const script =
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path]?.entryPoint === main) ?? "";
  const assets = { words: addWords(), styles: await addFeatureStyles() };
  const tags = [
    `<link rel="stylesheet" href="${await addStyles("main", sheetsOf("main"))}">`,
    `<script type="application/json" id="assets">${JSON.stringify(assets)}</script>`,
    `<script type="module" src="${script}"></script>`,
    ...[...new Set(staticImports(script))].map((path) => `<link rel="modulepreload" href="${path}">`),
  ];
  return read("src/index.html").replace("<!-- assets -->", tags.join("\n    "));
}

function notices() {
  const bundled = [...inputs].flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const sections = [read("src/notices.txt")];
  for (const folder of [...new Set(bundled)].sort()) {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    const file = readdirSync(join(root, folder)).find((name) => name.startsWith("LICENSE")) ?? "LICENSE";
    sections.push(`${name} ${version} (${license})\n\n${read(folder, file)}`);
  }
  return sections.join(`\n${"=".repeat(80)}\n\n`);
}

for (const name of readdirSync(join(root, "public")))
  files.set(name, readFileSync(join(root, "public", name)));
files.set("index.html", await indexPage());
files.set("notices.txt", notices());

// Writing before pruning means that a Go build beside this one never finds the folder empty.
await mkdir(join(destination, "assets"), { recursive: true });
for (const [name, contents] of files) await writeFile(join(destination, name), contents);
for (const name of await readdir(join(destination, "assets"))) {
  if (!files.has(`assets/${name}`)) await rm(join(destination, "assets", name));
}
