import { useEffect, useState } from "preact/hooks";
import { request } from "./client";

/** Fetches an API route. While it is fetched again, the last answer stays. */
export function useResource<T>(path: string) {
  const [state, setState] = useState<{ data?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const abort = new AbortController();
    request<T>(path, { signal: abort.signal }).then(
      (data) => setState({ data }),
      (error) => abort.signal.aborted || setState(({ data }) => ({ data, error })),
    );
    return () => abort.abort();
  }, [path, attempt]);
  return { ...state, reload: () => setAttempt((n) => n + 1) };
}
