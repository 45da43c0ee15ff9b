import { useRef, useState } from "preact/hooks";
import { errorText, request } from "../api/client";
import { useLoad } from "../api/useLoad";

/**
 * A route's JSON, loaded again when one of inputs changes, with a way to PATCH it. A change shows at
 * once, and goes back if it is refused. Changes are sent in order, so the last tap wins.
 */
export function useEdited<T, Change>(route: string, inputs: unknown[] = []) {
  const loaded = useLoad((signal) => request<T>(route, { signal }), [route, ...inputs]);
  const [saved, setSaved] = useState<{ value: T; over?: T }>();
  const [unsaved, setUnsaved] = useState<Change[]>([]);
  const [refusal, setRefusal] = useState<unknown>();
  const queue = useRef(Promise.resolve(true));
  const latest = useRef(loaded.latest);
  latest.current = loaded.latest;

  /** Resolves to whether it was stored. */
  function change(body: Change): Promise<boolean> {
    setUnsaved((changes) => [...changes, body]);
    setRefusal(undefined);
    queue.current = queue.current.then(async () => {
      try {
        setSaved({ value: await request<T>(route, { method: "PATCH", body }), over: latest.current });
        return true;
      } catch (error) {
        setRefusal(error);
        return false;
      } finally {
        setUnsaved((changes) => changes.slice(1));
      }
    });
    return queue.current;
  }

  const stored = saved && saved.over === loaded.latest ? saved.value : loaded.latest;
  const value: T | undefined = stored && Object.assign({}, stored, ...unsaved);
  return { value, change, refusal: errorText(refusal), error: loaded.error, retry: loaded.retry };
}
