import { readStream } from "../api";
import type { Review } from "../types";
import { useLoad } from "../useLoad";

interface Step {
  /** Positions searched so far, out of total. */
  done?: number;
  total?: number;
  review?: Review;
  pgn?: string;
}

export type Reviewing = ReturnType<typeof useReview>;

/** Asks for the review at path, and follows its progress. */
export function useReview(path: string, body?: object) {
  const { value, error, retry } = useLoad<Step>(
    (signal, show) => readStream<Step, Step>(path, { method: "POST", body, signal }, "review", show),
    [path],
  );
  return { ...value, error, retry };
}
