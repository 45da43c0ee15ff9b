import { Choice } from "../ui/forms";
import { t } from "../words/say";

const paces = () =>
  [500, 1000, 2000, 5000, 10_000].map((value) => ({
    value,
    label: t("watch.pace", { seconds: value / 1000 }),
  }));

export function PaceChoice(props: { value: number; onChange(paceMs: number): void }) {
  return <Choice label={t("watch.timeBetweenMoves")} options={paces()} {...props} />;
}
