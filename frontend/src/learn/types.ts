// The forms of the analysis API; docs/api-analysis.md describes each field.

import type { Color, Move, Opening, Result, Variant } from "../api/types";
import type { Mark } from "../board/MoveList";

/** Always from White's side. A mate of 0 is on the board. */
export type Score = { cp: number } | { mate: number };

/** A position together with how it arose, which repetition and the opening's name depend on. */
export interface Route {
  fen: string;
  variant: Variant;
  moves: string[];
}

export interface Position {
  fen: string;
  initialFen: string;
  turn: Color;
  legal: string[];
  check: boolean;
  result: Result | null;
  moves: Move[];
  opening?: Opening;
}

export interface Line {
  score: Score;
  win: number;
  moves: Move[];
}

export interface Lines {
  depth: number;
  nodes: number;
  lines: Line[];
}

export interface ReviewedMove extends Move {
  color: Color;
  score: Score;
  win: number;
  best?: boolean;
  mark?: Mark;
  better?: Line;
  refutation?: Move[];
  reason?: string;
}

export interface SideSummary {
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

export interface Review {
  variant: Variant;
  initialFen: string;
  score: Score;
  win: number;
  white: SideSummary;
  black: SideSummary;
  moves: ReviewedMove[];
}

export interface Tag {
  name: string;
  value: string;
}

export interface PgnMove extends Move {
  before?: string[];
  nags?: number[];
  comments?: string[];
  /** Lines that are played instead of this move. */
  variations?: PgnMove[][];
}

export interface PgnTree {
  tags: Tag[];
  result: string;
  variant: Variant;
  initialFen: string;
  comments?: string[];
  moves: PgnMove[];
}

export interface ListedGame {
  number: number;
  tags: Tag[];
  result?: string;
  plies?: number;
  pgn?: string;
  error?: { line: number; token: string; message: string };
}

export type Algorithm = "minimax" | "alphabeta" | "ordered";

export interface SearchNode {
  uci?: string;
  san?: string;
  fen: string;
  check: boolean;
  turn: Color;
  score?: Score;
  bound?: "atMost" | "atLeast";
  alpha?: Score | null;
  beta?: Score | null;
  nodes: number;
  best?: boolean;
  cut?: boolean;
  cutoff?: string;
  ending?: string;
  branches: number;
  children?: SearchNode[];
  evaluation?: { cp: number; terms: { name: string; cp: number }[] };
}

export interface SearchTree {
  depth: number;
  algorithm: Algorithm;
  searches: Record<Algorithm, { score: Score; uci: string; san: string; nodes: number }>;
  node: SearchNode;
}
