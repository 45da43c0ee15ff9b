import { engineHelp } from "../api/club";
import { useLoad } from "../api/useLoad";
import type { Progress, ReviewLine, ReviewRequest } from "../api/wire";
import { readStream } from "../learn/api";
import { loadServerWords } from "../words/load";

type Step = Partial<Progress & Pick<ReviewLine, "review" | "pgn">>;

export type Reviewing = ReturnType<typeof useReview>;

/** Asks for the review at path, and follows its progress. describe gives a game that is not stored. */
export function useReview(path: string, describe?: (signal: AbortSignal) => Promise<ReviewRequest>) {
  const allowed = engineHelp.value;
  const { value, error, cause, retry } = useLoad<Step>(
    async (signal, show) => {
      if (!allowed) return undefined;
      const body = await describe?.(signal);
      // The reasons for its marks are among the server's sentences.
      const [last] = await Promise.all([
        readStream<Step, Step>(path, { method: "POST", body, signal }, "review", show),
        loadServerWords(),
      ]);
      return last;
    },
    [path, allowed],
  );
  return { ...value, error, cause, retry };
}
