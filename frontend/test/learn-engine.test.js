import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { analysed, checkFit, scholarsMate } from "./learn-support.js";
import { binary } from "./support/binary.js";
import { browserTest, phone } from "./support/index.js";

const folder = mkdtempSync(join(tmpdir(), "chessroom-engine-"));
after(() => rmSync(folder, { recursive: true }));
const [engine, slow, broken] = ["engine", "slow", "broken"].map((name) => join(folder, name));

// Our own engine as an outside one, which dawdles or exits while a file says so.
writeFileSync(
  engine,
  `#!/bin/sh
read -r greeting
printf 'id name <b>Fish</b> 1\\nuciok\\n'
while read -r command; do
  case $command in go*) [ -e '${broken}' ] && exit; [ -e '${slow}' ] && sleep 0.2 ;; esac
  echo "$command"
done | '${binary()}' uci
`,
  { mode: 0o700 },
);

/** Gives each core a review that lasts for minutes, until signal aborts. */
async function crowd(site, signal) {
  for (let i = 0; i < availableParallelism(); i++) {
    const moves = "Nf3 Nf6 Ng1 Ng8 "
      .repeat(500 - i)
      .trim()
      .split(" ");
    const request = { method: "POST", body: JSON.stringify({ moves }), signal };
    const { body } = await fetch(`http://127.0.0.1:${site.server.port}/api/v1/review`, request);
    body.pipeTo(new WritableStream()).catch(() => {});
  }
}

browserTest(
  "a pupil keeps their place in the queue, and is told which engine spoke",
  async (site) => {
    const { black: bo } = await scholarsMate(site, { black: phone });
    const others = new AbortController();
    writeFileSync(slow, "");
    await crowd(site, others.signal);
    await bo.link("Review").click();
    await bo.sees("You are next in the queue");
    await bo.page.reload();
    await bo.sees("You are next in the queue");
    await bo.checkAccessibility();
    await checkFit(bo);

    rmSync(slow);
    others.abort();
    await bo.sees("Analysed by <b>Fish</b> 1");
    await bo.hasMoves(/ Nf6\?\? Qxf7#$/);

    writeFileSync(broken, "");
    await bo.link("Analyse").click();
    await analysed(bo);
    await bo.sees("<b>Fish</b> 1 could not answer, so Chessroom’s own engine did");
    await checkFit(bo);
  },
  { flags: ["--rate-limit=false", "--engine", engine] },
);
