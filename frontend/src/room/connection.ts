import { batch, computed, signal } from "@preact/signals";
import { ApiError, errorOf, hasCode, request } from "../api/client";
import { roomRoute } from "../api/rooms";
import { refreshSession } from "../api/session";
import { backoffMs, LiveSocket, randomId } from "../api/socket";
import type { ChatLine, CommandReply, Refusal, Room, RoomNews } from "../api/wire";
import { t } from "../words/say";
import type { Command } from "./commands";
import { aged, withMove, withWholeWaits } from "./state";

type RoomMessage = RoomNews | CommandReply;

const keptChatLines = 200;
const closeCodes = {
  roomClosed: 4404,
  barred: 4403,
  membersOnly: 4406,
  damaged: 4409,
  tooLarge: 1009,
  serverFailed: 1011,
};
/** How often a command may be on its way when the server fails, before it is taken for the cause. */
const mostFailures = 3;
/** How long an acknowledged move may take to be broadcast. */
const broadcastMs = 2000;

/** Limits that only the player can lift, though their code says to slow down. */
const lastingLimits: (string | undefined)[] = ["room.tooManyGames", "room.tooManyDailyGames"];

/** Whether waiting is enough for a refused command to go through. */
const passes = ({ code, key }: Refusal) =>
  code === "unavailable" || (code === "rate_limited" && !lastingLimits.includes(key));

const isSameLine = (a: ChatLine, b?: ChatLine) => a.id === b?.id && a.player === b.player;

/** Why a visit is over for good. */
type Ending = "gone" | "barred" | "damaged";

/** A room as it was at a time of day. */
export interface Snapshot {
  room: Room;
  at: number;
}

interface Unanswered {
  frame: object;
  refusals: number;
  failures: number;
  resolve(): void;
  reject(error: ApiError): void;
}

/**
 * A visit to a room. A command is sent again, with the same id, until the server accepts or
 * refuses it, so that it takes effect once however the network behaves.
 */
export class RoomConnection {
  readonly snapshot = signal<Snapshot | null>(null);
  readonly chat = signal<ChatLine[]>([]);
  /** The latest line of chat that the visitor has seen, or that was said before their visit. */
  readonly lastRead = signal<ChatLine | undefined>(undefined);
  readonly unread = computed(() =>
    this.chat.value.slice(this.chat.value.findIndex((line) => isSameLine(line, this.lastRead.value)) + 1),
  );
  readonly link = signal<"connecting" | "open" | "reconnecting" | "shutOut" | Ending>("connecting");
  readonly #movedFrom = signal<string | null>(null);
  /** Whether a move has been made that the room does not show yet. */
  readonly moving = computed(() => this.#movedFrom.value === this.snapshot.value?.room.game.fen);
  /** Whether the server is turning commands away for now. */
  readonly delayed = signal(false);

  isClosed = false;

  #hasDropped = false;
  readonly #unanswered = new Map<string, Unanswered>();
  readonly #socket: LiveSocket<RoomMessage>;

  constructor(private readonly name: string) {
    this.#socket = new LiveSocket(`${roomRoute(name)}/ws?brief=1`, {
      onMessage: (message) => batch(() => this.#receive(message)),
      onDown: (code) => this.#onDown(code),
      onRefusal: (error) => this.#onRefusal(error),
      isUrgent: () => this.#unanswered.size > 0 || !!this.snapshot.peek()?.room.game.clock?.running,
    });
  }

  close() {
    this.isClosed = true;
    this.#socket.close();
    this.#unanswered.clear();
  }

  /** Reads the room's waits afresh. Whatever the socket has said in the meantime is newer. */
  async refresh() {
    const held = this.snapshot.peek();
    const room = await request<Room>(roomRoute(this.name), { cache: "no-store" });
    if (this.snapshot.peek() === held && room.seq === held?.room.seq) {
      this.snapshot.value = { room: withWholeWaits(room), at: Date.now() };
    }
  }

  /** Resolves once the command is stored, or rejects with the server's refusal. */
  send(command: Command): Promise<void> {
    const id = randomId();
    // What is said in the room does not go stale when a new game starts.
    const game = command.type === "chat" ? undefined : this.snapshot.peek()?.room.game.id;
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, {
        frame: { ...command, id, game },
        refusals: 0,
        failures: 0,
        resolve,
        reject,
      });
      this.#transmit(id);
    });
  }

  /** Plays a move in the current position, and resolves once the room shows it. */
  async move(move: { uci: string } | { san: string }) {
    const before = this.snapshot.peek()?.room;
    if (!before) return;
    this.#movedFrom.value = before.game.fen;
    try {
      await this.send({ type: "move", ply: before.game.moves.length, ...move });
      await this.#changeFrom(before.game.fen);
    } finally {
      if (this.#movedFrom.peek() === before.game.fen) this.#movedFrom.value = null;
    }
  }

  /** The acknowledgement of a move may come before its broadcast. */
  async #changeFrom(fen: string) {
    let stop = () => {};
    await new Promise<void>((resolve) => {
      setTimeout(resolve, broadcastMs);
      stop = this.snapshot.subscribe((now) => now?.room.game.fen !== fen && resolve());
    });
    stop();
  }

  #transmit(id: string) {
    const command = this.#unanswered.get(id);
    if (command && this.link.peek() === "open") this.#socket.send(command.frame);
  }

  #receive(message: RoomMessage) {
    const at = Date.now();
    const held = this.snapshot.peek();
    switch (message.type) {
      case "room":
        this.snapshot.value = { room: withWholeWaits(message.room), at };
        if (this.link.peek() === "open") break;
        this.link.value = "open";
        // The history follows, less whatever the host has erased in the meantime.
        this.chat.value = [];
        for (const id of this.#unanswered.keys()) this.#transmit(id);
        break;
      case "move":
        if (held) this.snapshot.value = { room: withMove(aged(held.room, at - held.at), message), at };
        break;
      case "spectators":
        if (held) this.snapshot.value = { ...held, room: { ...held.room, spectators: message.spectators } };
        break;
      case "chat":
        if (this.chat.peek().some((line) => isSameLine(line, message))) break;
        if (message.history && !this.#hasDropped) this.lastRead.value = message;
        this.chat.value = [...this.chat.peek().slice(1 - keptChatLines), message];
        break;
      case "chatReset":
        this.chat.value = [];
        break;
      case "closed":
        this.#end("gone");
        break;
      case "ok":
        this.#answer(message.id);
        break;
      case "error":
        if (message.code === "damaged") this.#end("damaged");
        else this.#answer(message.id, message);
        break;
    }
  }

  #answer(id: string, error?: Refusal) {
    const command = this.#unanswered.get(id);
    if (!command) return;
    if (!error) this.#settle(id)?.resolve();
    else if (!passes(error)) errorOf(error).then(this.#settle(id)?.reject);
    else {
      setTimeout(() => this.#transmit(id), backoffMs(++command.refusals, error.code === "unavailable"));
      this.delayed.value = true;
    }
  }

  /** Takes a command out of those that are sent again, and returns it. */
  #settle(id: string) {
    const command = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    this.delayed.value = [...this.#unanswered.values()].some(({ refusals }) => refusals > 0);
    return command;
  }

  #onDown(code?: number) {
    if (code === closeCodes.roomClosed) return this.#end("gone");
    if (code === closeCodes.barred) return this.#end("barred");
    if (code === closeCodes.damaged) return this.#end("damaged");
    if (code === closeCodes.tooLarge || code === closeCodes.serverFailed) this.#dropFatalCommands();
    // Nothing is wrong with the network, and the socket comes back if the club opens again.
    const isShutOut = code === closeCodes.membersOnly || this.link.peek() === "shutOut";
    this.link.value = isShutOut ? "shutOut" : "reconnecting";
    this.#hasDropped ||= this.snapshot.peek() !== null;
  }

  /** Gives up on commands that end every connection on which they are sent. */
  #dropFatalCommands() {
    if (this.link.peek() !== "open") return;
    for (const [id, command] of this.#unanswered) {
      if (++command.failures >= mostFailures)
        this.#settle(id)?.reject(new ApiError("internal", () => t("error.commandFailed")));
    }
  }

  #onRefusal(error: unknown) {
    if (hasCode(error, "room_not_found", "bad_request", "too_large")) this.#end("gone");
    else if (hasCode(error, "damaged")) this.#end("damaged");
    else if (hasCode(error, "blocked")) this.#end("barred");
    else if (hasCode(error, "unauthorized")) refreshSession().catch(() => {});
  }

  #end(link: Ending) {
    this.close();
    this.link.value = link;
    // An erased player's name must leave the header too.
    if (link === "barred") refreshSession().catch(() => {});
  }
}
