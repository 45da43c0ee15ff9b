import { ApiError, errorOf, fetchApi, type RequestOptions, request } from "../api/client";
import type { Position, Variant } from "../api/wire";
import { startFen } from "../api/wire";
import { t } from "../words/say";

/** A position together with how it arose, which repetition and the opening's name depend on. */
export interface Route {
  fen: string;
  variant: Variant;
  moves: string[];
}

type Extras = Record<string, string | number | undefined>;

/** An address that names a position, for the API and for our pages alike. Defaults are left out. */
export function withRoute(
  path: string,
  { fen, variant, moves }: Partial<Route>,
  extras: Extras = {},
): string {
  const fields = {
    fen,
    variant: variant === "standard" ? "" : variant,
    moves: moves?.join(" "),
    ...extras,
  };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/");
  return query ? `${path}?${query}` : path;
}

/** The position that an address made by withRoute names. */
export function readRoute(query: URLSearchParams, defaultFen = startFen): Route {
  return {
    fen: query.get("fen") || defaultFen,
    variant: query.get("variant") === "chess960" ? "chess960" : "standard",
    moves: query.get("moves")?.split(" ").filter(Boolean) ?? [],
  };
}

export function fetchPosition(route: Partial<Route>, signal?: AbortSignal): Promise<Position> {
  return request(withRoute("position", route), { signal });
}

/** Plays one move, in UCI or as a person typed it, and returns it with the position that it leads to. */
export async function playMove(route: Route, text: string) {
  // The server reads a space as the start of another move.
  const position = await fetchPosition({
    ...route,
    moves: [...route.moves, text.replace(/^\d+[.…]+|\s/g, "")],
  });
  const move = position.moves[route.moves.length];
  if (!move) throw new ApiError("illegal_move", () => t("learn.noMoveWasGiven"));
  return { move, position };
}

/** Reads a stream of JSON lines, giving each to onLine, until the one of type last, which it returns. */
export async function readStream<Step, Last>(
  path: string,
  options: RequestOptions,
  last: string,
  onLine: (line: Step) => void,
): Promise<Last> {
  const response = await fetchApi(path, options);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new ApiError("offline", () => t("error.connectionLost"));
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const text of lines.filter(Boolean)) {
      const line = JSON.parse(text);
      if (line.type === "error") throw await errorOf(line.error);
      if (line.type === last) return line;
      onLine(line);
    }
  }
}
