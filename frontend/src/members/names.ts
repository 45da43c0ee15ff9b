import { language } from "../words/say";

/** People in the order of their names. */
export function byName<T extends { name: string }>(people: T[]): T[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [...people].sort((a, b) => compare(a.name, b.name));
}
