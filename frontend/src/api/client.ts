import { loadServerWords, loadWords } from "../words/load";
import { serverText, t } from "../words/say";
import type { Refusal } from "./wire";

/** An error for the reader. It is worded whenever it is drawn, and so follows a change of language. */
export class WordedError extends Error {
  constructor(readonly words: () => string) {
    super(words());
  }
}

/** A refusal. Its code is stable; "offline" means that no answer came. */
export class ApiError extends WordedError {
  constructor(
    readonly code: string,
    words: () => string,
    readonly detail?: string,
  ) {
    super(words);
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** These hear of every refusal that is worded. */
export const refusalListeners = new Set<(refusal: Refusal) => void>();

/** The refusal as an error in the reader's language. */
export async function errorOf(refusal: Refusal): Promise<ApiError> {
  for (const hear of refusalListeners) hear(refusal);
  await Promise.all([loadServerWords(), loadWords("main").catch(() => {})]);
  const words = () => serverText(refusal) ?? t("error.unworded", refusal);
  return new ApiError(refusal.code, words, refusal.detail);
}

/** The error as a sentence to show, or "" if there is none. Keep the error, and call this while drawing. */
export function errorText(error: unknown): string {
  if (error === undefined) return "";
  if (error instanceof WordedError) return error.words();
  return error instanceof Error ? error.message : String(error);
}

/** The full address of an API route, such as "lobby", under the server's base path. */
export function apiUrl(path: string): string {
  return new URL(`api/v1/${path}`, document.baseURI).href;
}

/** Whom this tab is showing. All tabs share a cookie, and the server refuses one that is behind. */
export const shown: { player: string; onDoubt?(): void } = { player: "nobody" };

/** The address of a socket, which can only be opened as the player whom this tab is showing. */
export function socketUrl(route: string): string {
  const url = new URL(apiUrl(route).replace(/^http/, "ws"));
  url.searchParams.set("as", shown.player);
  return url.href;
}

export interface RequestOptions {
  /** For a request about whoever the player is now, even if this tab shows another. */
  asAnyone?: boolean;
  /** Defaults to POST with a body and GET without. */
  method?: string;
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  cache?: RequestCache;
}

/** How often a costly request waits for its turn at a busy server, before the person is told. */
const busyRetries = 2;

/** Calls an API route and returns its successful response unread, or throws an ApiError. */
export async function fetchApi(
  path: string,
  options: RequestOptions = {},
  retries = busyRetries,
): Promise<Response> {
  const { method, body, signal, cache } = options;
  const init: RequestInit = { method: method ?? (body === undefined ? "GET" : "POST"), signal, cache };
  const headers = new Headers(options.asAnyone ? {} : { "Chessroom-Player": shown.player });
  if (body instanceof Blob) {
    init.body = body;
  } else if (body !== undefined) {
    init.body = JSON.stringify(body);
    headers.set("Content-Type", "application/json");
  }
  const response = await fetch(apiUrl(path), { ...init, headers }).catch(async (error) => {
    if (signal?.aborted) throw error;
    // The first requests set out beside the first words.
    await loadWords("main");
    throw new ApiError("offline", () => t("error.offline"));
  });
  if (response.ok) return response;

  // A proxy's own error page is not JSON.
  const { error } = await response.json().catch(() => ({}));
  if (error?.key === "server.busy" && retries > 0) {
    // The jitter keeps a class that was turned away together from coming back together.
    const waitMs = 1000 * Number(response.headers.get("Retry-After")) * (1 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    return fetchApi(path, options, retries - 1);
  }
  if (!options.asAnyone && ["player_changed", "blocked"].includes(error?.code)) shown.onDoubt?.();
  if (error) throw await errorOf(error);
  await loadWords("main");
  throw new ApiError("unavailable", () => t("error.status", { status: response.status }));
}

/** Calls an API route and returns its JSON, or throws an ApiError. */
export async function request<T>(path: string, options?: RequestOptions): Promise<T> {
  const response = await fetchApi(path, options);
  return response.status === 204 ? (undefined as T) : response.json();
}
