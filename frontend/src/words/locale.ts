import { signal } from "@preact/signals";

/** The tag of the page's catalogue. Whatever reads it while drawing is drawn again when it changes. */
export const language = signal("en");

export const browserTags = () => navigator.languages.map((tag) => ({ tag, base: tag.split("-")[0] ?? tag }));

const locales = new Map<string, string>();

/**
 * How numbers and dates are written: as in the browser's country, if it is one of the language's.
 * The digits are always those of the board and the clocks.
 */
export function locale(): string {
  const tag = language.value;
  const known = locales.get(tag);
  if (known) return known;
  const local = browserTags().find(({ base }) => base === tag)?.tag ?? tag;
  const made = new Intl.Locale(local, { numberingSystem: "latn" }).toString();
  locales.set(tag, made);
  return made;
}
