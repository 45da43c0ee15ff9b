import { signal } from "@preact/signals";

/** The tag of the page's catalogue. Whatever reads it while drawing is drawn again when it changes. */
export const language = signal("en");

/** Some systems give a tag that Intl refuses, such as "en-US@posix". Its language still counts. */
function wellFormed(tag: string): string {
  try {
    return new Intl.Locale(tag).toString();
  } catch {
    return tag.match(/^[a-z]{2,3}(?![a-z])/)?.[0] ?? "und";
  }
}

export const browserTags = () =>
  navigator.languages.map(wellFormed).map((tag) => ({ tag, base: tag.split("-")[0] ?? tag }));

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
