import { hasCode, type RequestOptions } from "../api/client";
import { engineHelp } from "../api/club";
import { useLoad } from "../api/useLoad";
import type { Progress, ReviewLine, ReviewRequest } from "../api/wire";
import { readStream } from "../learn/api";
import { loadServerWords } from "../words/load";

type Step = Partial<Progress & Pick<ReviewLine, "review" | "pgn">>;

export type Reviewing = ReturnType<typeof useReview>;

const rejoinEveryMs = 2000;
const mostRejoins = 30;

/** Someone who has been given a place is told that they need only wait, so a lost stream is asked for again. */
async function follow(path: string, options: RequestOptions, show: (step: Step) => void) {
  let placed = false;
  function onStep(step: Step) {
    placed = true;
    show(step);
  }
  for (let rejoins = 0; ; rejoins++) {
    try {
      return await readStream<Step, Step>(path, options, "review", onStep);
    } catch (error) {
      if (!placed || rejoins === mostRejoins || !hasCode(error, "offline", "unavailable")) throw error;
      await new Promise((resolve) => setTimeout(resolve, rejoinEveryMs));
    }
  }
}

/** Asks for the review at path, and follows its progress. describe gives a game that is not stored. */
export function useReview(path: string, describe?: (signal: AbortSignal) => Promise<ReviewRequest>) {
  const allowed = engineHelp.value;
  const { value, error, cause, retry } = useLoad<Step>(
    async (signal, show) => {
      if (!allowed) return undefined;
      const body = await describe?.(signal);
      // The reasons for its marks are among the server's sentences.
      const [last] = await Promise.all([
        follow(path, { method: "POST", body, signal }, show),
        loadServerWords(),
      ]);
      return last;
    },
    [path, allowed],
  );
  return { ...value, error, cause, retry };
}
