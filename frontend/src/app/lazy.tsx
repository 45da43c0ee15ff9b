import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loading, Notice } from "../ui/Notice";
import { loadWords } from "../words/load";
import { t } from "../words/say";
import { loadStyles } from "./assets";

const Reload = () => <Button onClick={() => location.reload()}>{t("app.reload")}</Button>;

function inPlace(failed: boolean) {
  if (!failed) return <Loading />;
  return (
    <Notice title={t("app.partFailedTitle")} text={t("app.partFailedText")}>
      <Reload />
    </Notice>
  );
}

/** Stands in for a dialog, which has no place in the page that opens it. */
export function overThePage(failed: boolean, { onClose }: { onClose(): void }) {
  if (!failed)
    return (
      <div class="awaited-dialog">
        <Loading />
      </div>
    );
  return (
    <Dialog title={t("app.partFailedTitle")} onClose={onClose}>
      <p>{t("app.partFailedText")}</p>
      <Reload />
    </Dialog>
  );
}

/** A component of the feature in a folder, whose code, styles and words are fetched when it is first shown. */
export function lazy<P extends object>(
  folder: string,
  load: () => Promise<ComponentType<P>>,
  standIn: (failed: boolean, props: NoInfer<P>) => ComponentChildren = inPlace,
) {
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
    return loaded.value ? <loaded.value {...props} /> : standIn(failed, props);
  };
}
