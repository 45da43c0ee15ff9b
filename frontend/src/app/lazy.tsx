import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { loadWords } from "../words/load";
import { t } from "../words/say";
import { loadStyles } from "./assets";

/** A component of the feature in a folder, whose code, styles and words are fetched when it is first shown. */
export function lazy<P extends object>(folder: string, load: () => Promise<ComponentType<P>>) {
  const loaded = signal<ComponentType<P> | null>(null);
  return function Lazy(props: P) {
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      Promise.all([load(), loadStyles(folder), loadWords(folder)]).then(
        ([component]) => {
          loaded.value = component;
        },
        () => setFailed(true),
      );
    }, []);
    if (loaded.value) return <loaded.value {...props} />;
    if (!failed) return <Loading />;
    return (
      <Notice title={t("app.partFailedTitle")} text={t("app.partFailedText")}>
        <Button onClick={() => location.reload()}>{t("app.reload")}</Button>
      </Notice>
    );
  };
}
