// Why a move cannot be made. The server knows; any board that shows the position draws its answer.

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { signal } from "@preact/signals";
import { request } from "../api/client";
import type { WhyNot } from "../api/wire";
import { loadServerWords } from "../words/load";
import { serverText } from "../words/say";
import { squaresOf } from "./position";

/** What to draw for the latest refused move, until the next one is begun. */
export const refusal = signal<{ fen: string; shapes: DrawShape[] } | undefined>(undefined);

let asking: AbortController | undefined;

export function forgetRefusal() {
  asking?.abort();
  refusal.value = undefined;
}

/** Draws what forbids a move, in UCI or SAN, and returns the sentence for it. It never fails. */
export async function whyNot(fen: string, move: string): Promise<string | undefined> {
  forgetRefusal();
  asking = new AbortController();
  const { signal } = asking;
  const asked = request<WhyNot>(`position/why-not?${new URLSearchParams({ fen, move })}`, { signal });
  const [answer] = await Promise.all([asked.catch(() => undefined), loadServerWords()]);
  if (!answer?.because || signal.aborted) return undefined;

  const { attacks = [], obstacle, message } = answer.because;
  const shapes: DrawShape[] = attacks.map(squaresOf).map(([orig, dest]) => ({ orig, dest, brush: "red" }));
  if (obstacle) shapes.push({ orig: obstacle as Key, brush: "red" });
  refusal.value = { fen, shapes };
  return serverText(answer.because) ?? message;
}
