// Runs every test file, or those named as arguments, against one binary.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { binary } from "../test/support/binary.js";

const folder = fileURLToPath(new URL("../test/", import.meta.url));
const all = readdirSync(folder)
  .filter((name) => name.endsWith(".test.js"))
  .map((name) => folder + name);
const named = process.argv.slice(2);

const { status } = spawnSync(
  process.execPath,
  ["--test", "--test-reporter=spec", "--test-concurrency=2", ...(named.length > 0 ? named : all)],
  { stdio: "inherit", env: { ...process.env, CHESSROOM_BINARY: binary() } },
);
process.exit(status ?? 1);
