import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../words/say";

/** What waits for the player on other pages, which every page's tab shows. */
export const waiting = signal({ moves: 0, messages: 0 });

/** Names the tab after the page that calls it. */
export function useTitle(title: string) {
  useEffect(
    () =>
      effect(() => {
        const page = title ? t("app.tabTitle", { title }) : t("app.chessroom");
        const { moves, messages } = waiting.value;
        document.title = moves || messages ? t("app.tabWaiting", { moves, messages, page }) : page;
      }),
    [title],
  );
}
