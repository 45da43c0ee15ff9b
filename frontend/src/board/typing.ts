// Puts a typed move into English. Whether it is legal is for the server to say.

import type { Key } from "@lichess-org/chessground/types";
import { t } from "../words/say";
import { englishLetters, figurines, leftToRight, moveText, pieceLetters } from "./notation";
import { piecesOf } from "./position";

/** A move in English SAN or UCI, or the sentence that says why there is none. */
type Reading = { move: string } | { refusal: string };

const cyrillicTwins = "асехоркАСЕХОРК";
const latinTwins = "acexopkACEXOPK";

/** Cyrillic letters as the Latin ones that they look like. The length stays the same. */
const latin = (text: string) => text.replace(/[А-я]/g, (c) => latinTwins[cyrillicTwins.indexOf(c)] ?? c);

/** Undoes what keyboards and pasting do: width, Arabic digits, and what cannot be seen. */
const tidy = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/[\s\p{Cf}\p{Variation_Selector}ـ]/gu, "")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[:×]/g, "x")
    .replace(/[♚-♞]/g, (black) => String.fromCharCode(black.charCodeAt(0) - 6))
    .replace(/^[♙♟]/, "P");

/** Castling and the null move. */
const letterless = /^([o0](-?[o0]){1,3}|--|Z0)[+#!?]*$/i;
/** What stands before the destination, the destination, any promotion, and the marks. */
const toSquare = /^(.*?)([a-h][1-8])[=(/]?([\p{L}\p{M}♔-♘]*?)\)?x?(?:e\.?p\.?)?[+#!?]*(?:e\.?p\.?)?$/iu;
/** The same for a pawn's capture by its files alone. */
const toFile = /^([a-h][-x]?)([a-h])[=(/]?([\p{L}\p{M}♔-♘]{0,2})\)?[+#!?]*$/u;
/** What may follow a piece's letter: where it stands, and a mark. */
const origin = /[a-h]?[1-8]?-?x?$/i;

const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/**
 * The pieces that a letter can name. The language's own letter decides. An English one counts where
 * the language has no use for it, and one that only looks like the language's may be either.
 */
function piecesNamed(letter: string): string[] {
  const among = (letters: string[], fits: (letter: string) => boolean) =>
    englishLetters.filter((_, i) => fits(letters[i] ?? ""));
  const own = among(pieceLetters(), (own) => same(own, letter));
  if (own.length > 0) return own;
  const twins = among(pieceLetters(), (own) => /[А-я]/.test(own) && same(latin(own), latin(letter)));
  const english = among(englishLetters, (english) => same(english, letter));
  return [...new Set([...english, ...twins, ...among(figurines, (figurine) => figurine === letter)])];
}

/** The pieces that the start of a move can name, and what follows their letter. */
function cutPiece(head: string): { pieces: string[]; rest: string } {
  for (let end = head.length; end > 0; end--) {
    const [pieces, rest] = [piecesNamed(head.slice(0, end)), latin(head.slice(end)).toLowerCase()];
    if (pieces.length > 0 && rest.replace(origin, "") === "") return { pieces, rest };
  }
  return { pieces: [], rest: "" };
}

const isEnglish = () => String(pieceLetters()) === String(englishLetters);

const filesApart = (a: string, b: string) => Math.abs(a.charCodeAt(0) - b.charCodeAt(0));

/** Of either colour, since a fast typist can be a move ahead of the board. */
function pawnAims(fen: string, file: string, to: string): boolean {
  const pieces = piecesOf(fen);
  return Object.entries({ white: -1, black: 1 }).some(([color, step]) => {
    const piece = pieces.get(`${file}${Number(to[1]) + step}` as Key);
    return piece?.role === "pawn" && piece.color === color;
  });
}

/** What a move can mean, less its promotion. Some letters, such as the Spanish C, are files too. */
function meanings(head: string, square: string, fen: string): string[] {
  const [from, to] = [latin(head).toLowerCase(), square.toLowerCase()];
  const { pieces, rest } = cutPiece(head);
  const byPiece = pieces.map((piece) => piece + rest + to);
  const byPawn = [from + to];
  const small = head === head.toLowerCase();
  const capitals = square !== to;

  if (pieces.length > 0 && !small && !capitals) return byPiece;
  if (/^([a-h][1-8])?-?x?$/.test(from)) return byPawn; // Or coordinates.
  if (pieces.length === 0 && /^p[a-h]?[1-8]?-?x?$/.test(from)) return byPawn;
  if (!/^[a-h]-?x?$/.test(from)) return byPiece;
  // Outside English, the capital of Cxd4 is likelier another language's piece than a file.
  const mayBeFile = small || ((capitals || isEnglish()) && filesApart(from, to) === 1);
  if (pieces.length === 0) return mayBeFile ? byPawn : [];
  if (to.length === 1) return byPawn;
  if (filesApart(from, to) !== 1) return byPiece;
  // The server tells the b-pawn from a bishop by which of them can move.
  if (from[0] === "b" && pieces[0] === "B") return [latin(head) + square];
  if (small && from.endsWith("x")) return byPawn;
  return pawnAims(fen, from.charAt(0), to) ? [`${from[0]}x${to}`, ...byPiece] : byPiece;
}

/** The piece of a promotion, which is never a king. After coordinates, UCI's own letter will do. */
function promotionNamed(letter: string, move: string): string | undefined {
  const piece = piecesNamed(letter).find((named) => named !== "K");
  return piece ?? (isCoordinates(move) && letter === "r" ? "R" : undefined);
}

const isCoordinates = (move: string) => /^([a-h][1-8]){2}$/.test(move);

export const withPromotion = (move: string, piece: string) =>
  isCoordinates(move) ? move + piece.toLowerCase() : `${move}=${piece.toUpperCase()}`;

function unknownLetter(move: string): Reading {
  const [king = "", queen = "", rook = "", bishop = "", knight = ""] = pieceLetters();
  return { refusal: t("board.unknownLetter", { move, king, queen, rook, bishop, knight }) };
}

/** Reads what was typed in a position, by the letters of the page's language. It never guesses. */
export function readTyped(typed: string, fen: string): Reading {
  const text = tidy(typed);
  const plain = latin(text);
  const quoted = leftToRight(typed);
  const illegal = { refusal: t("board.illegalMove", { move: quoted }) };
  if (letterless.test(plain)) return { move: plain };
  const [, before, square, after = ""] = toSquare.exec(plain) ?? toFile.exec(plain) ?? [];
  if (before === undefined || !square) return illegal;

  const [move, other] = meanings(text.slice(0, before.length), square, fen);
  if (!move) return /^\p{L}{1,2}[1-8]?-?x?$/u.test(before) ? unknownLetter(quoted) : illegal;
  if (other) {
    const [first, second] = [moveText(move, "letters"), moveText(other, "letters")];
    return { refusal: t("board.twoReadings", { move: quoted, first, second }) };
  }
  if (!after) return { move };
  const at = plain.indexOf(after, before.length + square.length);
  const piece = promotionNamed(text.slice(at, at + after.length), move);
  return piece ? { move: withPromotion(move, piece) } : unknownLetter(quoted);
}
