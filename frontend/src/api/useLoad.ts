import { useEffect, useMemo, useState } from "preact/hooks";
import { errorText, request } from "./client";

export interface Loaded<T> {
  /** What has arrived for the present inputs. */
  value?: T;
  /** The last thing that arrived for any inputs, to show while the next is on its way. */
  latest?: T;
  /** What went wrong, as a sentence and as it was thrown. */
  error?: string;
  cause?: unknown;
  done: boolean;
  retry(): void;
}

/** It may pass values to show along the way, and must stop when signal aborts. */
type Load<T> = (signal: AbortSignal, show: (value: T) => void) => Promise<T | undefined>;

/**
 * Runs load whenever one of inputs changes, and abandons the run before it. With a delay, inputs
 * that change in quick succession, as under a held arrow key, cost one request.
 */
export function useLoad<T>(load: Load<T>, inputs: unknown[], delayMs = 0): Loaded<T> {
  const [retries, setRetries] = useState(0);
  const run = useMemo(() => ({ load }), [...inputs, retries]);
  const [state, setState] = useState<Omit<Loaded<T>, "error" | "retry"> & { run?: object }>({ done: false });

  useEffect(() => {
    const controller = new AbortController();
    function update(change: Partial<Loaded<T>>) {
      if (controller.signal.aborted) return;
      setState((old) => ({
        ...(old.run === run ? old : { run, latest: old.latest, done: false }),
        ...change,
      }));
    }
    const show = (value: T | undefined) => update(value === undefined ? {} : { value, latest: value });
    const timer = setTimeout(async () => {
      try {
        show(await run.load(controller.signal, show));
        update({ done: true });
      } catch (error) {
        update({ done: true, cause: error });
      }
    }, delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [run, delayMs]);

  const current: typeof state = state.run === run ? state : { latest: state.latest, done: false };
  return { ...current, error: errorText(current.cause) || undefined, retry: () => setRetries(retries + 1) };
}

/** Loads an API route's JSON. */
export const useRoute = <T>(path: string) => useLoad((signal) => request<T>(path, { signal }), [path]);
