// What was imported lives in the browser's history entry, so that a reload or Back finds its list again.

import { fetchTree, open } from "../analysis/saved";
import { request, WordedError } from "../api/client";
import type { PgnList } from "../api/wire";
import { navigate, route } from "../app/router";
import { keep } from "../learn/place";
import { loadServerWords } from "../words/load";
import { t } from "../words/say";

/** The server's limit. Checking it here saves sending a file that would be refused. */
export const maxMegabytes = 10;

/** How a PGN is written, as the server is told it. "" is its usual reading. */
export interface Spelling {
  /** Text that was pasted or dropped has no encoding to choose. */
  encoding?: string;
  letters?: string;
}

/** Its spelling is what it was first read as. */
export interface Upload extends Spelling {
  id: number;
  source: string;
  /** Not text: which encoding a file is in can be chosen again. */
  bytes: ArrayBuffer;
}

export async function uploadOf(source: string, body: Blob, spelling: Spelling): Promise<Upload> {
  if (body.size > maxMegabytes * 2 ** 20) {
    throw new WordedError(() => t("import.tooLarge", { megabytes: maxMegabytes }));
  }
  return { id: Math.random(), source, bytes: await body.arrayBuffer(), ...spelling };
}

export const keptUpload = (): Upload | undefined => history.state?.upload;

/** Goes to the list of upload's games. */
export function showUpload(upload: Upload) {
  navigate("import");
  keep({ upload });
}

/** Back from a game should not send its whole file again. */
let lastRead: { id: number; path: string; list: PgnList } | undefined;

export async function readGames({ id, bytes, encoding, letters }: Upload, signal?: AbortSignal) {
  const query = String(new URLSearchParams({ ...(encoding && { encoding }), ...(letters && { letters }) }));
  const path = query ? `pgn/games?${query}` : "pgn/games";
  if (lastRead?.id === id && lastRead.path === path) return lastRead.list;
  const list = await request<PgnList>(path, { body: new Blob([bytes]), signal });
  if (list.games.some((game) => game.error)) await loadServerWords();
  lastRead = { id, path, list };
  return list;
}

/** Opens a game on the analysis board, after so many half-moves. */
export async function openGame(pgn: string, plies = 0) {
  const visit = route.peek();
  const tree = await fetchTree(pgn);
  if (route.peek() === visit) open({ pgn: tree, cursor: Array(plies).fill(0), orientation: "white" });
}
