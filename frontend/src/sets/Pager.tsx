import { useState } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { t } from "../words/say";

/** Cuts count puzzles into pages. It returns the indexes that are shown, and the buttons if there are more. */
export function usePages(count: number, size: number, firstShown = 0) {
  const [wanted, setWanted] = useState<number>();
  const last = Math.max(0, Math.ceil(count / size) - 1);
  const page = Math.min(wanted ?? Math.floor(firstShown / size), last);
  const [from, to] = [page * size, Math.min(count, (page + 1) * size)];
  const pager = last > 0 && (
    <div class="row set-pager">
      <IconButton
        icon="previous"
        label={t("sets.earlier")}
        aria-disabled={page === 0}
        onClick={() => setWanted(page - 1)}
      />
      <span>{t("sets.range", { from: from + 1, to, count })}</span>
      <IconButton
        icon="next"
        label={t("sets.later")}
        aria-disabled={page === last}
        onClick={() => setWanted(page + 1)}
      />
    </div>
  );
  return { from, to, pager };
}
