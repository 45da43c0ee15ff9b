import { useEffect } from "preact/hooks";
import { t } from "../words/say";

/** Names the tab after the page that calls it. */
export function useTitle(title: string) {
  useEffect(() => {
    document.title = title ? t("app.tabTitle", { title }) : t("app.chessroom");
  }, [title]);
}
