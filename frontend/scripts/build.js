// Builds the page into dist/, or into the folder given as the argument. The same sources always
// give the same bytes.

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const destination = resolve(process.argv[2] ?? join(root, "dist"));
const read = (...path) => readFile(join(root, ...path), "utf8");

const { metafile, outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.tsx"],
  outdir: "assets",
  entryNames: "[name]-[hash]",
  format: "esm",
  target: ["es2022", "chrome105", "firefox121", "safari16"],
  bundle: true,
  splitting: true,
  minify: true,
  legalComments: "none",
  metafile: true,
  write: false,
  logLevel: "warning",
});

const [script, { cssBundle: stylesheet }] = Object.entries(metafile.outputs).find(
  ([, output]) => output.entryPoint === "src/main.tsx",
);

/** The chunks that path needs before it can run, which the browser may as well fetch at once. */
function staticImports(path) {
  const direct = metafile.outputs[path].imports.filter(({ kind }) => kind === "import-statement");
  return direct.flatMap((chunk) => [chunk.path, ...staticImports(chunk.path)]);
}

async function indexPage() {
  const tags = [
    `<link rel="stylesheet" href="${stylesheet}">`,
    `<script type="module" src="${script}"></script>`,
    ...[...new Set(staticImports(script))].map((path) => `<link rel="modulepreload" href="${path}">`),
  ];
  return (await read("src/index.html")).replace("<!-- assets -->", tags.join("\n    "));
}

async function notices() {
  const bundled = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const sections = [await read("src/notices.txt")];
  for (const folder of [...new Set(bundled)].sort()) {
    const { name, version, license } = JSON.parse(await read(folder, "package.json"));
    sections.push(`${name} ${version} (${license})\n\n${await read(folder, "LICENSE")}`);
  }
  return sections.join(`\n${"=".repeat(80)}\n\n`);
}

const files = new Map();
for (const { path, contents } of outputFiles) {
  const name = `assets/${basename(path)}`;
  // The entry's stylesheet already holds the rules of every lazy chunk.
  if (name.endsWith(".js") || name === stylesheet) files.set(name, contents);
}
for (const name of await readdir(join(root, "public"))) {
  files.set(name, await readFile(join(root, "public", name)));
}
files.set("notices.txt", await notices());
files.set("index.html", await indexPage());

// Writing before pruning means that a Go build beside this one never finds the folder empty.
await mkdir(join(destination, "assets"), { recursive: true });
for (const [name, contents] of files) await writeFile(join(destination, name), contents);
for (const name of await readdir(join(destination, "assets"))) {
  if (!files.has(`assets/${name}`)) await rm(join(destination, "assets", name));
}
