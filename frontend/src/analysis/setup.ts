import type { Color } from "../api/wire";
import { turnOf } from "../board/position";

/** A position being edited, as the fields of its FEN. It need not be legal: the server says whether it is. */
export interface Setup {
  /** FEN letters by square name. */
  pieces: Record<string, string>;
  turn: Color;
  castling: string;
  /** En passant and the two counters, which mean nothing once the position is changed. */
  history: string;
}

const files = [..."abcdefgh"];
const ranks = [8, 7, 6, 5, 4, 3, 2, 1];
const noHistory = "- 0 1";

export function readPlacement(placement: string): Setup["pieces"] {
  const rows = placement.replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");
  const pieces: Setup["pieces"] = {};
  ranks.forEach((rank, row) => {
    files.forEach((file, column) => {
      const letter = rows[row]?.[column] ?? "";
      if (/[kqrbnp]/i.test(letter)) pieces[file + rank] = letter;
    });
  });
  return pieces;
}

export function readSetup(text: string): Setup {
  const fields = text.trim().split(/[\s_]+/);
  const [placement = "", , castling = "-", ...history] = fields;
  return {
    pieces: readPlacement(placement),
    turn: turnOf(fields.join(" ")),
    castling: castling.replace("-", ""),
    history: history.join(" ") || noHistory,
  };
}

export function writeSetup({ pieces, turn, castling, history }: Setup): string {
  const placement = ranks
    .map((rank) => files.map((file) => pieces[file + rank] ?? ".").join(""))
    .join("/")
    .replace(/\.+/g, (run) => String(run.length));
  return `${placement} ${turn[0]} ${castling || "-"} ${history}`;
}

export function edit(setup: Setup, change: Partial<Setup>): Setup {
  return { ...setup, ...change, history: noHistory };
}

/** Puts letter on square. With no letter, or the one that is there already, the square is emptied. */
export function place(setup: Setup, square: string, letter: string | null): Setup {
  const { [square]: present, ...pieces } = setup.pieces;
  if (letter && letter !== present) pieces[square] = letter;
  return edit(setup, { pieces });
}

/** The right, as K, Q, k or q, that a letter of the castling field stands for. Chess960 may name the rook's file. */
function rightOf({ pieces }: Setup, letter: string): string {
  const file = letter.toLowerCase();
  if (!files.includes(file)) return letter;
  const [short, long, rank] = file === letter ? ["k", "q", 8] : ["K", "Q", 1];
  const kingFile = files.find((at) => pieces[at + rank] === short) ?? "e";
  return file > kingFile ? short : long;
}

export function mayCastle(setup: Setup, right: string): boolean {
  return [...setup.castling].some((letter) => rightOf(setup, letter) === right);
}

export function allowCastling(setup: Setup, right: string, allowed: boolean): Setup {
  const letters = [...setup.castling].filter((letter) => rightOf(setup, letter) !== right);
  if (allowed) letters.push(right);
  return edit(setup, { castling: letters.sort().join("") });
}
