// The analysis lives in the browser's history entry, so that a reload or Back finds it as it was left.

import { fetchApi, request } from "../api/client";
import type { Color, PgnTree } from "../api/wire";
import { startFen } from "../api/wire";
import { navigate } from "../app/router";
import type { Route } from "../learn/api";
import { fetchPosition, readRoute, withRoute } from "../learn/api";

export interface SavedAnalysis {
  pgn: PgnTree;
  /** The way to the position on the board: which child to take at each step from the start. */
  cursor: number[];
  orientation: Color;
}

/** The link that holds a position, the moves to it and the side that it is seen from. */
export function boardAddress(route: Route, orientation: Color): string {
  const fen = route.fen === startFen ? "" : route.fen;
  return withRoute("analysis", { ...route, fen }, { color: orientation === "black" ? orientation : "" });
}

export function save(analysis: SavedAnalysis, address: string) {
  history.replaceState({ analysis }, "", new URL(address, document.baseURI));
}

/** Goes to a new history entry that holds analysis. */
export function open(analysis: SavedAnalysis, address = "analysis") {
  navigate(address);
  save(analysis, address);
}

async function gamePgn(id: string, signal: AbortSignal): Promise<PgnTree> {
  const file = await fetchApi(`games/${encodeURIComponent(id)}/pgn`, { signal });
  return request("pgn/tree", { body: await file.blob(), signal });
}

async function linkPgn(query: URLSearchParams, signal: AbortSignal): Promise<PgnTree> {
  const route = readRoute(query);
  const { initialFen, moves } = await fetchPosition(route, signal);
  return { tags: [], result: "*", variant: route.variant, initialFen, moves };
}

/** The analysis that this history entry holds, or else the game or position that its address names. */
export async function restore(signal: AbortSignal): Promise<SavedAnalysis> {
  if (history.state?.analysis) return history.state.analysis;
  const query = new URLSearchParams(location.search);
  const game = query.get("game");
  const pgn = await (game ? gamePgn(game, signal) : linkPgn(query, signal));
  const ply = Number(query.get("ply") ?? pgn.moves.length);
  return {
    pgn,
    cursor: pgn.moves.slice(0, ply).map(() => 0),
    orientation: query.get("color") === "black" ? "black" : "white",
  };
}
