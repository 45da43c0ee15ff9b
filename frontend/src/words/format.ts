// Numbers, times and lists, as the reader's language writes them.

import { guarded, isolated } from "./isolates";
import { locale } from "./locale";
import { isRightToLeft, t } from "./say";

export const numberText = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(locale(), options);

export const percentText = (percent: number) => numberText(Math.round(percent) / 100, { style: "percent" });

/** A wait, rounded up in the unit that suits it. */
export function waitText(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const text = (unit: string, length: number) =>
    numberText(Math.ceil(seconds / length), { style: "unit", unit, unitDisplay: "long" });
  if (seconds <= 90) return text("second", 1);
  if (seconds <= 90 * 60) return text("minute", 60);
  return seconds <= 48 * 3600 ? text("hour", 3600) : text("day", 86_400);
}

export const dayText = (at: number) => new Date(at).toLocaleDateString(locale(), { dateStyle: "medium" });

export const dateText = (at: number) =>
  new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** The order of names in a list. */
export const nameOrder = () => new Intl.Collator(locale(), { numeric: true }).compare;

type Item = string | false | undefined;

const given = (items: Item[]) => items.filter((item): item is string => !!item);

/** Text that keeps its own order, whatever stands beside it. */
export const apart = (text: string) => (text && isRightToLeft() ? isolated(text) : guarded(text));

/** Isolates have no direction, so text that is made of them needs a mark of the page's. */
const asThePage = (text: string) => (text && isRightToLeft() ? `\u200f${text}` : text);

/** Items with commas between them. */
export const listText = (items: Item[]) =>
  asThePage(
    new Intl.ListFormat(locale(), { type: "conjunction", style: "narrow" }).format(given(items).map(apart)),
  );

/** Labels that each stand alone, side by side. */
export const factsText = (...facts: Item[]) => asThePage(given(facts).map(apart).join(" · "));

/** A heading that is a whole sentence, for use in running text. */
export const withFullStop = (sentence: string) => t("language.fullStop", { sentence });

/** Whole sentences, one after another. Not every language puts a space between them. */
export const sentences = (...all: Item[]) =>
  given(all).reduce((first, second) => (first ? t("language.twoSentences", { first, second }) : second), "");
