import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../words/say";
import { pagesOf, type Size } from "./layout";

/** Long enough to find a name, and short enough to wait for it to come round again. */
const pageMs = 12_000;

/** The size of an element in its own ems, which must not depend on what it holds. */
export function useArea() {
  const ref = useRef<HTMLDivElement>(null);
  const [area, setArea] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    function measure(element: HTMLElement) {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setArea({ width: element.clientWidth / em, height: element.clientHeight / em });
    }
    const observer = new ResizeObserver(() => measure(element));
    observer.observe(element);
    measure(element);
    return () => observer.disconnect();
  }, []);
  return { ref, area };
}

interface Paging {
  page: number;
  pages: number;
  turn(): void;
}

/** One page of items, which turns by itself unless it is held. most is the size of the fullest. */
export function usePages<T>(items: T[], size: number, held = false): Paging & { shown: T[]; most: number } {
  const pages = pagesOf(items, size);
  const [turns, setTurns] = useState(0);
  const page = turns % pages.length;
  const turn = () => setTurns(page + 1);
  useEffect(() => {
    if (pages.length === 1 || held) return undefined;
    const timer = setTimeout(turn, pageMs);
    return () => clearTimeout(timer);
  }, [turns, pages.length, held]);
  return { shown: pages[page] ?? [], most: pages[0]?.length ?? 0, page, pages: pages.length, turn };
}

export function PageTurner({ of: { page, pages, turn } }: { of: Paging }) {
  if (pages === 1) return null;
  return (
    <button type="button" class="wall-turner" onClick={turn}>
      {t("wall.page", { page: page + 1, pages })}
    </button>
  );
}
