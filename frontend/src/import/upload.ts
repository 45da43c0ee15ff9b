// What was imported lives in the browser's history entry, so that a reload or Back finds its list again.

import { fetchTree, open } from "../analysis/saved";
import { request } from "../api/client";
import type { PgnList } from "../api/wire";
import { navigate, route } from "../app/router";
import { keep } from "../learn/place";
import { loadServerWords } from "../words/load";
import { t } from "../words/say";

/** The server's limit. Checking it here saves sending a file that would be refused. */
export const maxMegabytes = 10;

export interface Upload {
  id: number;
  source: string;
  /** Not text: which encoding a file is in can be chosen again. */
  bytes: ArrayBuffer;
  /** What it was first read as. Text that was pasted or dropped has no encoding to choose. */
  encoding?: string;
}

export async function uploadOf(source: string, body: Blob, encoding?: string): Promise<Upload> {
  if (body.size > maxMegabytes * 2 ** 20) {
    throw new Error(t("import.tooLarge", { megabytes: maxMegabytes }));
  }
  return { id: Math.random(), source, bytes: await body.arrayBuffer(), encoding };
}

export const keptUpload = (): Upload | undefined => history.state?.upload;

/** Goes to the list of upload's games. */
export function showUpload(upload: Upload) {
  navigate("import");
  keep({ upload });
}

/** Back from a game should not send its whole file again. */
let lastRead: { id: number; encoding: string; list: PgnList } | undefined;

export async function readGames({ id, bytes }: Upload, encoding = "", signal?: AbortSignal) {
  if (lastRead?.id === id && lastRead.encoding === encoding) return lastRead.list;
  const path = encoding ? `pgn/games?${new URLSearchParams({ encoding })}` : "pgn/games";
  const list = await request<PgnList>(path, { body: new Blob([bytes]), signal });
  if (list.games.some((game) => game.error)) await loadServerWords();
  lastRead = { id, encoding, list };
  return list;
}

/** Opens a game on the analysis board, after so many half-moves. */
export async function openGame(pgn: string, plies = 0) {
  const visit = route.peek();
  const tree = await fetchTree(pgn);
  if (route.peek() === visit) open({ pgn: tree, cursor: Array(plies).fill(0), orientation: "white" });
}
