import { useEffect } from "preact/hooks";

/** Calls onSeen once the page that shows subject is on the screen, and not in a tab behind. */
export function useOnScreen(subject: string | undefined, onSeen: (subject: string) => void) {
  useEffect(() => {
    if (!subject) return undefined;
    const look = () => document.hidden || onSeen(subject);
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [subject]);
}
