import type { Rating } from "../api/wire";
import { numberText } from "../words/format";
import { t } from "../words/say";

export const valueText = (value: number) => numberText(value, { useGrouping: false });

/** A question mark is how players write a rating that is still a rough guess. */
export const ratingText = ({ value, provisional }: Rating) =>
  provisional ? t("player.provisional", { rating: valueText(value) }) : valueText(value);

export const changeText = (change: number) =>
  numberText(change, { signDisplay: "exceptZero", useGrouping: false });
