import type { Color } from "../api/wire";
import { t } from "../words/say";

export interface Example {
  title: string;
  task: string;
  fen: string;
}

const mates = (color: Color, moves: number) => t("score.matesIn", { color, moves });

export const examples = (): Example[] => [
  { title: t("learn.kingAndQueen"), task: mates("white", 1), fen: "8/5K1k/8/8/8/8/8/6Q1 w - - 0 1" },
  { title: t("learn.twoRooks"), task: mates("white", 1), fen: "8/8/8/8/k7/8/1R3K2/1R6 w - - 0 1" },
  { title: t("learn.queenAndRook"), task: mates("white", 1), fen: "1Q6/8/8/2R3K1/8/8/8/k7 w - - 0 1" },
  { title: t("learn.outOfCheck"), task: t("learn.blackDefends"), fen: "6k1/r4Qpp/8/8/8/4K3/8/8 b - - 0 1" },
  { title: t("learn.closingTheDoor"), task: mates("white", 2), fen: "3Q4/8/8/2R3K1/8/8/k7/8 w - - 0 1" },
  { title: t("learn.kingOnTheEdge"), task: mates("white", 2), fen: "8/8/8/8/8/7k/4KR2/6R1 w - - 0 1" },
  {
    title: t("learn.twoKnights"),
    task: mates("black", 2),
    fen: "3K2R1/n3r3/5P1P/8/n7/pp6/kp6/3Q4 b - - 0 1",
  },
];
