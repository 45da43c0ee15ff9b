import { useEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import type { ExerciseAttempt, ExerciseScene } from "../api/wire";
import { announce } from "../app/announce";
import { route } from "../app/router";
import { usePlace } from "../learn/place";
import { playSound } from "../room/sounds";
import { type Solution, sendAttempt } from "./progress";
import { moveText } from "./sentences";

/** Long enough to see one move before the next answers it. */
const frameMs = 550;

/** Shows the frames of a scene's answer one after another. */
function useFrames(scene: ExerciseScene | undefined) {
  const [place, setPlace] = useState({ scene, index: 0 });
  const index = place.scene === scene ? place.index : 0;
  const frame = scene?.answer.frames[index];
  const settled = index + 1 === scene?.answer.frames.length;
  useEffect(() => {
    if (frame?.move) {
      playSound(frame.takes ? "capture" : "move");
      announce(moveText(frame));
    }
    if (!frame || settled) return undefined;
    const timer = setTimeout(() => setPlace({ scene, index: index + 1 }), frameMs);
    return () => clearTimeout(timer);
  }, [frame]);
  return { frame, settled };
}

/** The scene as it was before its wrong move. */
const withoutAnswer = (scene: ExerciseScene): ExerciseScene => ({
  ...scene,
  answer: { verdict: "onward", frames: [scene.board] },
});

export type Attempt = ReturnType<typeof useAttempt>;

/**
 * One go at an exercise. It belongs to the history entry, so it outlasts a reload, and going to
 * the same address anew starts it again.
 */
export function useAttempt(exercise: string, onSolved: (exercise: string, solution: Solution) => void) {
  const [kept, keep] = usePlace<ExerciseAttempt>(`attempt.${exercise}`, {});
  const opening = useLoad((signal) => sendAttempt(exercise, kept, signal), [route.value]);
  const [later, setLater] = useState<{ start: ExerciseScene; scene: ExerciseScene; slips: number }>();
  const start = opening.value;
  const { scene = start, slips = 0 } = later && later.start === start ? later : {};
  const { frame, settled } = useFrames(scene);
  const sending = useRef(false);
  const verdict = settled ? scene?.answer.verdict : undefined;

  async function play(move: string) {
    if (!start || !scene || scene.score || sending.current) return;
    sending.current = true;
    try {
      const next = await sendAttempt(exercise, { ...kept, moves: [...scene.moves, move] });
      const attempt = { ...kept, moves: next.moves };
      if (next.score) onSolved(exercise, { ...attempt, score: next.score });
      // A solution is not kept here, where Back could send it again as whoever signs in next.
      keep(next.score ? {} : attempt);
      setLater({ start, scene: next, slips: next.moves.length > scene.moves.length ? 0 : slips + 1 });
    } finally {
      sending.current = false;
    }
  }

  return {
    opening,
    scene,
    frame,
    stage: stageOf(verdict),
    /** The wrong moves since the last that stood. */
    slips,
    helped: !!kept.helped,
    play,
    noteHelp: () => keep({ ...kept, helped: true }),
    takeBack: () => start && scene && setLater({ start, scene: withoutAnswer(scene), slips }),
  };
}

function stageOf(verdict?: ExerciseScene["answer"]["verdict"]) {
  if (!verdict) return "waiting";
  if (verdict === "onward") return "open";
  return verdict === "solved" ? "solved" : "wrong";
}
