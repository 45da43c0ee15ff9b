import { useEffect } from "preact/hooks";

/** Names the tab after the page that calls it. */
export function useTitle(title: string) {
  useEffect(() => {
    document.title = title ? `${title} · Chessroom` : "Chessroom";
  }, [title]);
}
