import { hasCode, request } from "./client";

/** More would use up the six connections that a browser makes to one server. */
const mostUnderWay = 4;

export interface ProbeHandlers {
  onAnswer(): void;
  /** refusal is the server's, and absent if it could not be reached or cannot serve just now. */
  onFailure(refusal?: unknown): void;
}

/**
 * Asks over HTTP whether a socket would be accepted. Firefox delays a WebSocket by up to a minute
 * after failed ones, which a player's clock would pay for, and no browser says why one failed.
 */
export class Probe {
  #underWay: AbortController[] = [];

  constructor(
    private readonly route: string,
    private readonly handlers: ProbeHandlers,
  ) {}

  get isWaiting() {
    return this.#underWay.length > 0;
  }

  /** Sends a request. Earlier ones go on, as they may be slow and not lost; the first answer counts. */
  send() {
    if (this.#underWay.length === mostUnderWay) this.#underWay.shift()?.abort();
    const own = new AbortController();
    this.#underWay.push(own);
    const settle = (tell: () => void) => {
      if (!this.#underWay.includes(own)) return;
      this.cancel();
      tell();
    };
    // A browser would hold it behind an earlier request whose answer it hopes to cache.
    request(this.route, { signal: own.signal, cache: "no-store" }).then(
      () => settle(() => this.handlers.onAnswer()),
      (error) =>
        settle(() => this.handlers.onFailure(hasCode(error, "offline", "unavailable") ? undefined : error)),
    );
  }

  cancel() {
    for (const request of this.#underWay.splice(0)) request.abort();
  }
}
