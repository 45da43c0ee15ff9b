// The analysis lives in the browser's history entry, so that a reload or Back finds it as it was left.

import { fetchApi, request } from "../api/client";
import type { Color, PgnTree } from "../api/wire";
import { startFen } from "../api/wire";
import { navigate } from "../app/router";
import type { Route } from "../learn/api";
import { fetchPosition, readRoute, withRoute } from "../learn/api";
import { keep } from "../learn/place";
import { readShared } from "./link";

export interface SavedAnalysis {
  pgn: PgnTree;
  /** The way to the position on the board: which child to take at each step from the start. */
  cursor: number[];
  orientation: Color;
  /** The way to the last move of the game that was played: by default the main line's, and null once deleted. */
  playedTo?: number[] | null;
  undoable?: boolean;
}

/** The link that holds a position, the moves to it and the side that it is seen from. */
export function boardAddress(route: Route, orientation: Color): string {
  const fen = route.fen === startFen ? "" : route.fen;
  return withRoute("analysis", { ...route, fen }, { color: orientation === "black" ? orientation : "" });
}

export function save(analysis: SavedAnalysis, address: string) {
  keep({ analysis }, address);
}

/** Goes to a new history entry that holds analysis. */
export function open(analysis: SavedAnalysis, address = "analysis") {
  navigate(address);
  save(analysis, address);
}

export function fetchTree(pgn: Blob | string, signal?: AbortSignal): Promise<PgnTree> {
  return request("pgn/tree", { body: new Blob([pgn]), signal });
}

async function gamePgn(id: string, signal: AbortSignal): Promise<PgnTree> {
  const file = await fetchApi(`games/${encodeURIComponent(id)}/pgn`, { signal });
  return fetchTree(await file.blob(), signal);
}

async function linkPgn(query: URLSearchParams, signal: AbortSignal): Promise<PgnTree> {
  const { variant, initialFen, moves } = await fetchPosition(readRoute(query), signal);
  return { tags: [], result: "*", variant, initialFen, moves };
}

/** The analysis that this history entry holds, or else what its address holds or names. */
export async function restore(signal: AbortSignal): Promise<SavedAnalysis> {
  if (history.state?.analysis) return history.state.analysis;
  const query = new URLSearchParams(location.search);
  const game = query.get("game");
  if (game) keep({ game }); // The address will soon hold the moves in its place.
  const shared = await readShared(location.hash);
  if (shared) return { ...shared, pgn: await fetchTree(shared.pgn, signal) };
  const pgn = await (game ? gamePgn(game, signal) : linkPgn(query, signal));
  const ply = Number(query.get("ply") ?? pgn.moves.length);
  return {
    pgn,
    cursor: pgn.moves.slice(0, ply).map(() => 0),
    orientation: query.get("color") === "black" ? "black" : "white",
  };
}
