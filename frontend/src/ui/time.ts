import { useEffect, useState } from "preact/hooks";

/** The time of day. While active, the component is drawn again at every interval. */
export function useNow(intervalMs: number, active: boolean): number {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!active) return undefined;
    const timer = setInterval(() => redraw((n) => n + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs, active]);
  return Date.now();
}

const reactionMs = 600;

/**
 * Whether meaning has stayed the same for long enough to be seen. Buttons that have only just
 * appeared wait for it, so that they never take a tap that was meant for what they replaced.
 */
export function useSettled(meaning: string): boolean {
  const [settled, setSettled] = useState<string | undefined>(meaning);
  useEffect(() => {
    setSettled((old) => (old === meaning ? old : undefined));
    const timer = setTimeout(() => setSettled(meaning), reactionMs);
    return () => clearTimeout(timer);
  }, [meaning]);
  return settled === meaning;
}
