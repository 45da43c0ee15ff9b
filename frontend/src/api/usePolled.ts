import { useEffect, useState } from "preact/hooks";
import { errorText, request } from "./client";

/** Keeps a route's JSON up to date while the page is on the screen. It outlasts a failure. */
export function usePolled<T>(route: string, everyMs = 1500) {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer = setTimeout(poll);
    async function poll() {
      try {
        if (!document.hidden) setState({ value: await request<T>(route, { signal }) });
      } catch (error) {
        if (!signal.aborted) setState(({ value }) => ({ value, error }));
      }
      if (!signal.aborted) timer = setTimeout(poll, everyMs);
    }
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [route, refreshes]);
  return {
    value: state.value,
    error: errorText(state.error) || undefined,
    retry: () => setRefreshes((count) => count + 1),
  };
}
