import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LineMove, PuzzleView, Refutation, SolvingAnswer, SolvingStep } from "../api/wire";
import { announce } from "../app/announce";
import { turnOf } from "../board/position";
import { spokenMove } from "../game/words";
import { playSound } from "../room/sounds";
import { t } from "../words/say";

/** How long each picture stays, so that a child can follow it. */
const pauseMs = { beforeFirstMove: 500, beforeReply: 550, onRefutation: 1300, afterHint: 400 };

/** What the board shows for a moment, in place of the puzzle's position. */
export interface Scene {
  /** With none, the position before the opponent's first move. */
  move?: LineMove;
  mark?: "right" | "wrong" | "refutation";
}

export interface Solving<Answer extends SolvingAnswer> {
  /** Changes when another puzzle takes this one's place. */
  id: string | number;
  puzzle: PuzzleView;
  /** Sends a move or a request for a hint to the server. */
  send(step: SolvingStep): Promise<Answer>;
  /** Is given the answer once the board has shown it, and must then pass its puzzle back in. */
  onAnswer(answer: Answer): void;
}

const knock = (move: LineMove) => playSound(move.san.includes("x") ? "capture" : "move");

function tellOf(move: LineMove | undefined, { solver }: PuzzleView) {
  if (!move || turnOf(move.fen) !== solver) return;
  knock(move);
  announce(t("puzzles.opponentPlays", { solver, move: spokenMove(move.san) }));
}

/** Sends the solver's steps one at a time, and acts out each answer on the board. */
export function useSolving<Answer extends SolvingAnswer>(props: Solving<Answer>) {
  const [scene, setScene] = useState<Scene>();
  const [wrong, setWrong] = useState<Refutation>();
  const [busy, setBusy] = useState(true);
  const [celebrating, setCelebrating] = useState(false);
  const latest = useRef(props);
  latest.current = props;
  /** One for each puzzle. Whatever is under way stops when its own has ended. */
  const run = useRef({ ended: false, queue: Promise.resolve() });

  /** A step waits for those before it, so that a move typed early is not lost. */
  function inTurn(work: (stillHere: (afterMs?: number) => Promise<boolean>) => Promise<void>) {
    const own = run.current;
    const stillHere = async (afterMs = 0) => {
      if (afterMs) await new Promise((resolve) => setTimeout(resolve, afterMs));
      return !own.ended;
    };
    const done = own.queue.then(async () => {
      if (own.ended) return;
      setBusy(true);
      try {
        await work(stillHere);
      } finally {
        if (!own.ended) {
          setScene(undefined);
          setBusy(false);
        }
      }
    });
    own.queue = done.catch(() => {});
    return done;
  }

  useLayoutEffect(() => {
    const own = { ended: false, queue: Promise.resolve() };
    run.current = own;
    const { puzzle } = props;
    setScene(puzzle.moves.length === 1 && !puzzle.stars ? {} : undefined);
    setWrong(undefined);
    setCelebrating(false);
    setBusy(true);
    // The pause also keeps a second tap on Next from landing on Hint.
    inTurn(async (stillHere) => {
      if (await stillHere(pauseMs.beforeFirstMove)) tellOf(puzzle.moves.at(-1), puzzle);
    });
    return () => {
      own.ended = true;
    };
  }, [props.id]);

  const take = (step: Omit<SolvingStep, "ply">) =>
    inTurn(async (stillHere) => {
      const { puzzle, send } = latest.current;
      if (puzzle.stars) return;
      const ply = puzzle.moves.length;
      const answer = await send({ ...step, ply });
      if (!(await stillHere())) return;
      setWrong(answer.wrong);
      const [own, reply] = answer.puzzle.moves.slice(ply);
      if (answer.wrong) {
        const { move, reply: refutation } = answer.wrong;
        knock(move);
        setScene({ move, mark: "wrong" });
        if (!(await stillHere(refutation ? pauseMs.beforeReply : pauseMs.onRefutation))) return;
        if (refutation) {
          knock(refutation);
          setScene({ move: refutation, mark: "refutation" });
          if (!(await stillHere(pauseMs.onRefutation))) return;
        }
      } else if (answer.puzzle.stars) {
        playSound("end");
        setCelebrating(true);
      } else if (own && reply) {
        knock(own);
        setScene({ move: own, mark: "right" });
        if (!(await stillHere(pauseMs.beforeReply))) return;
        tellOf(answer.puzzle.moves.at(-1), puzzle);
      }
      // The next step in the queue may begin before the parent has drawn this answer.
      latest.current = { ...latest.current, puzzle: answer.puzzle };
      latest.current.onAnswer(answer);
      // Or a second tap would take the next step of the hint, which costs more.
      if (step.hint) await stillHere(pauseMs.afterHint);
    });

  return { scene, wrong, busy, celebrating, take };
}
