export const keyOf = (name: string) => `chessroom.${name}`;

/** What any of this browser's tabs has stored under a name, unless storage is blocked. */
export function readStored<T>(name: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(name: string, value: unknown) {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}
