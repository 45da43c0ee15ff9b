import { nameOrder } from "../words/format";

/** People in the order of their names. */
export function byName<T extends { name: string }>(people: T[]): T[] {
  const compare = nameOrder();
  return [...people].sort((a, b) => compare(a.name, b.name));
}
