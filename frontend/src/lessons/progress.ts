// A player's scores are the server's. Someone who has given no name yet has theirs in this browser,
// as the moves that earned them, so that the server can judge them again when a name is given.

import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { me } from "../api/session";
import { useLoad } from "../api/useLoad";
import {
  type Course,
  type ExerciseAttempt,
  type ExerciseLine,
  type ExerciseScene,
  type LessonLine,
  maxExerciseScore,
} from "../api/wire";
import { sittingStamp } from "../app/sitting";
import { readStored, store } from "../app/storage";

export type Solution = ExerciseAttempt & { score: number };

export const sendAttempt = (exercise: string, { moves, helped }: ExerciseAttempt, signal?: AbortSignal) =>
  request<ExerciseScene>(`exercises/${exercise}`, { body: { moves, helped }, signal });

function readUnnamed(): Record<string, Solution> | undefined {
  const stored = readStored<{ sitting: number; solutions: Record<string, Solution> }>("lessons");
  return stored?.sitting === sittingStamp().sitting ? stored.solutions : undefined;
}

/** What was solved here under no name, by exercise. It goes when the player of this sitting leaves. */
export const unnamed = signal(readUnnamed() ?? {});

addEventListener("storage", () => {
  unnamed.value = readUnnamed() ?? {};
});

function setUnnamed(solutions: Record<string, Solution>) {
  unnamed.value = solutions;
  store("lessons", { ...sittingStamp(), solutions });
}

export const forgetUnnamed = () => setUnnamed({});

/** Counts the times that the server's scores have changed behind a page's back. */
export const claims = signal(0);

/** Makes what was solved under no name the player's. After a failure it can be done again. */
export async function claimUnnamed() {
  for (const [exercise, solution] of Object.entries(unnamed.peek())) {
    await sendAttempt(exercise, solution).catch((error) => {
      // The course has changed since.
      if (!hasCode(error, "exercise_not_found", "illegal_move")) throw error;
    });
  }
  forgetUnnamed();
  claims.value++;
}

/** The lessons with the visitor's scores, and a way to add one that has just been earned. */
export function useCourse() {
  const player = me.value?.id;
  const loaded = useLoad((signal) => request<Course>("lessons", { signal }), [player, claims.value]);
  const [earned, setEarned] = useState<Record<string, Solution>>({});
  const known = player ? earned : unnamed.value;

  function note(exercise: string, solution: Solution) {
    if (solution.score > (known[exercise]?.score ?? 0))
      (player ? setEarned : setUnnamed)({ ...known, [exercise]: solution });
  }

  const lessons = useMemo(() => {
    const scored = ({ id, score }: ExerciseLine) => ({ id, score: Math.max(score, known[id]?.score ?? 0) });
    return loaded.latest?.lessons.map((lesson) => ({ ...lesson, exercises: lesson.exercises.map(scored) }));
  }, [loaded.latest, known]);
  return { lessons, note, error: loaded.error, retry: loaded.retry };
}

export function tally(...lessons: LessonLine[]) {
  const scores = lessons.flatMap(({ exercises }) => exercises.map(({ score }) => score));
  return {
    done: scores.filter(Boolean).length,
    total: scores.length,
    stars: scores.reduce((sum, score) => sum + score, 0),
    mostStars: scores.length * maxExerciseScore,
  };
}

export const isDone = (lesson: LessonLine) => lesson.exercises.every(({ score }) => score > 0);
