import { socketUrl } from "./client";
import { Probe } from "./probe";

const quietMs = 4000; // before asking whether the server is still there
const answerMs = 6000; // for it to answer, or to accept a connection
/** Before a probe that has no answer is followed by another. It is well within a player's 10 s to come back. */
const probeAgainMs = 2000;
const firstRetryMs = 250;
const lastRetryMs = 5000;
/** Once the server is back, a longer wait would be charged to a player's clock. */
const lastUrgentRetryMs = 1000;

export interface SocketHandlers<Message> {
  onMessage(message: Message): void;
  /** The connection is gone, and another will be tried. code is absent if we gave up on it. */
  onDown(code?: number): void;
  /** The server refuses the socket. Unless this closes it, another will be tried. */
  onRefusal?(error: unknown): void;
  /** Whether a long wait before the next connection would cost someone time. */
  isUrgent?(): boolean;
}

/** A random id. crypto.randomUUID does not exist on plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** How long to wait after this many failures. The jitter keeps a class from coming back at once. */
export function backoffMs(failures: number, urgent = false): number {
  const longestMs = urgent ? lastUrgentRetryMs : lastRetryMs;
  return Math.min(longestMs, firstRetryMs * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * A WebSocket that notices when it has died, however quietly, and connects again until closed. It
 * opens the route "thing/ws" only once the server has answered a request for "thing".
 */
export class LiveSocket<Message> {
  #socket?: WebSocket;
  #failures = 0;
  #retry?: number;
  #heardAt = 0;
  #askedAt?: number;
  #epoch = Date.now() - performance.now();
  readonly #probe: Probe;
  readonly #pingId = randomId();
  readonly #watchdog = setInterval(() => this.#check(), 1000);
  readonly #listeners = new AbortController();

  constructor(
    private readonly route: string,
    private readonly handlers: SocketHandlers<Message>,
  ) {
    this.#probe = new Probe(route.replace(/\/ws(\?.*)?$/, ""), {
      onAnswer: () => this.#open(),
      onFailure: (refusal) => {
        this.#reconnectLater();
        if (refusal) handlers.onRefusal?.(refusal);
      },
    });
    const { signal } = this.#listeners;
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#connect();
  }

  /** Sends message if the socket is open, and otherwise drops it. */
  send(message: object) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  reconnect() {
    this.#hangUp();
    this.#connect();
    this.handlers.onDown();
  }

  close() {
    this.#hangUp();
    this.#listeners.abort();
    clearInterval(this.#watchdog);
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#askedAt = performance.now();
    this.#probe.send();
  }

  #open() {
    const socket = new WebSocket(socketUrl(this.route));
    this.#socket = socket;
    this.#askedAt = performance.now();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#reconnectLater(event.code);
  }

  #receive(message: Message & { id?: string; code?: string }) {
    const unavailable = message.code === "unavailable";
    // This node has lost its store, and the game may be going on through another.
    if (unavailable && message.id === this.#pingId) return this.#reconnectLater();
    this.#failures = 0;
    this.#heardAt = performance.now();
    this.#askedAt = undefined;
    this.handlers.onMessage(message);
    // A run of refusals leaves no quiet in which a ping would be due.
    if (unavailable) this.#ping();
  }

  #reconnectLater(code?: number) {
    this.#hangUp();
    this.#retry = setTimeout(() => this.#connect(), backoffMs(this.#failures++, this.handlers.isUrgent?.()));
    this.handlers.onDown(code);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#probe.cancel();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #check() {
    const now = performance.now();
    // The two clocks part when the device has slept or its date was set. Either way, what the
    // page holds about time is stale.
    const epoch = Date.now() - now;
    const jumped = Math.abs(epoch - this.#epoch) > 1000;
    this.#epoch = epoch;

    const waitedMs = now - (this.#askedAt ?? now);
    if (this.#probe.isWaiting && waitedMs > probeAgainMs) this.#connect();
    if (!this.#socket) return;
    if (jumped || waitedMs > answerMs) this.reconnect();
    else if (now - this.#heardAt > quietMs) this.#ping();
  }

  #ping() {
    if (this.#askedAt !== undefined) return;
    this.#askedAt = performance.now();
    this.send({ type: "ping", id: this.#pingId });
  }

  #wake() {
    if (document.hidden) return;
    if (this.#socket) this.#check();
    else this.#connect();
  }
}
