import { useLoad } from "../api/useLoad";
import type { Progress, ReviewLine } from "../api/wire";
import { readStream } from "../learn/api";
import { loadServerWords } from "../words/load";

type Step = Partial<Progress & Pick<ReviewLine, "review" | "pgn">>;

export type Reviewing = ReturnType<typeof useReview>;

/** Asks for the review at path, and follows its progress. */
export function useReview(path: string, body?: object) {
  const { value, error, retry } = useLoad<Step>(
    async (signal, show) => {
      // The reasons for its marks are among the server's sentences.
      const [last] = await Promise.all([
        readStream<Step, Step>(path, { method: "POST", body, signal }, "review", show),
        loadServerWords(),
      ]);
      return last;
    },
    [path],
  );
  return { ...value, error, retry };
}
