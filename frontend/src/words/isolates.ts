// Unicode's isolates, which do for plain text what <bdi> does for markup.

/** The blocks of Hebrew, Arabic and their neighbours. */
const rightToLeft = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export const isolated = (text: string) => `\u2068${text}\u2069`;

/** Isolates a value that runs right to left. */
export const guarded = <T>(value: T) =>
  typeof value === "string" && rightToLeft.test(value) ? isolated(value) : value;

/** Text that can be stored as a name, in which the server refuses isolates. */
export const withoutIsolates = (text: string) => text.replace(/[\u200f\u2066-\u2069]/g, "");
