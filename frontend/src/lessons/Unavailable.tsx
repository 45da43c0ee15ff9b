import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";

/** Stands in for a course that has not come. */
export function Unavailable({ error, retry }: { error?: string; retry(): void }) {
  if (!error) return <Loading />;
  return (
    <Notice page icon="bulb" title={t("lessons.unavailable")} text={error}>
      <Button onClick={retry}>{t("common.tryAgain")}</Button>
    </Notice>
  );
}
