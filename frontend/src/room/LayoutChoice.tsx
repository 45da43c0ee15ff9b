import { personal } from "../app/personal";
import { bound, Choice } from "../ui/forms";
import { t } from "../words/say";

/** How two people share the screen: it turns to whoever moves, or lies flat between them. */
export const sharedLayout = personal<"turns" | "flat">("sharedLayout", "turns");

export function LayoutChoice() {
  const options = [
    { value: "turns", label: t("room.boardTurns") },
    { value: "flat", label: t("room.boardLiesFlat") },
  ] as const;
  return <Choice label={t("room.theBoard")} options={options} {...bound(sharedLayout)} />;
}
