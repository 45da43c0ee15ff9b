import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const project = fileURLToPath(new URL("../../..", import.meta.url));

/** The server to test: $CHESSROOM_BINARY, or else one built now, with a fresh page in it. */
export function binary() {
  if (!process.env.CHESSROOM_BINARY) {
    const path = join(project, ".cache", "chessroom");
    const options = { cwd: project, stdio: "inherit" };
    execFileSync(process.execPath, ["frontend/scripts/build.js"], options);
    execFileSync("go", ["build", "-o", path, "./cmd/chessroom"], options);
    process.env.CHESSROOM_BINARY = path;
  }
  return process.env.CHESSROOM_BINARY;
}

/** The first of these programs that is installed. Debian keeps nginx off a user's PATH. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`These tests need ${names.join(" or ")}. "make test" installs it.`);
  return path;
}
