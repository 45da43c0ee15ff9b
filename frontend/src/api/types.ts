// The server's JSON, as docs/api.md describes it. Times are milliseconds.

export type Color = "white" | "black";
export type Variant = "standard" | "chess960";
export type Status = "waiting" | "playing" | "finished";
export type OfferKind = "draw" | "takeback" | "rematch" | "pause" | "resume";

export type Reason =
  | "checkmate"
  | "stalemate"
  | "insufficient"
  | "threefold"
  | "fifty"
  | "agreement"
  | "resignation"
  | "timeout"
  | "abandoned"
  | "aborted"
  | "unfinished"
  | "length";

export interface Result {
  winner: Color | null;
  reason: Reason;
}

export interface Strength {
  level?: number;
  depth?: number;
}

export interface Player extends Strength {
  id: string;
  name: string;
  computer?: boolean;
}

export interface Seat extends Player {
  online: boolean;
  claimableInMs?: number;
  replaceableInMs?: number;
}

export interface TimeControl {
  initialMs: number;
  incrementMs: number;
  opponentInitialMs?: number;
}

export interface GameTime extends TimeControl {
  whiteInitialMs: number;
  blackInitialMs: number;
}

export interface Clock {
  whiteMs: number;
  blackMs: number;
  running: Color | null;
}

export interface Opening {
  eco: string;
  name: string;
}

export interface Move {
  uci: string;
  san: string;
  fen: string;
  check: boolean;
  clockMs?: number;
}

interface GameHeader {
  id: string;
  status: Status;
  variant: Variant;
  white: Player | null;
  black: Player | null;
  timeControl: GameTime | null;
  startedAt: number | null;
  endedAt: number | null;
  fen: string;
  turn: Color;
  result: Result | null;
}

export interface GameSummary extends GameHeader {
  plies: number;
  room?: string;
}

export interface Game extends GameHeader {
  initialFen: string;
  check: boolean;
  moves: Move[];
  legal: string[];
  clock: Clock | null;
  opening?: Opening;
}

export interface GameList {
  current: GameSummary[];
  ended: GameSummary[];
  next?: string;
}

export interface Offer {
  kind: OfferKind;
  by: Color;
}

export interface Room {
  name: string;
  private: boolean;
  seq: number;
  spectators: number;
  status: Status;
  white: Seat | null;
  black: Seat | null;
  offers: Offer[];
  paused: boolean;
  score: Record<string, number>;
  game: Game;
  customStart: boolean;
  firstMoveInMs?: number;
  exhibition?: { director: string; paceMs: number };
}

export interface RoomOptions {
  name?: string;
  color?: Color | "random";
  clock?: TimeControl;
  fen?: string;
  variant?: Variant;
  private?: boolean;
  computer?: Strength;
  exhibition?: Record<Color, Strength>;
  paceMs?: number;
}

export interface LobbyRoom {
  name: string;
  status: Status;
  open: boolean;
  white: Player | null;
  black: Player | null;
  variant: Variant;
  timeControl: TimeControl | null;
  customStart: boolean;
}

export interface Lobby {
  players: number;
  rooms: LobbyRoom[];
  next?: string;
}

export interface ServerConfig {
  version: string;
  chat: boolean;
  accessCode: boolean;
  publicUrl: string;
  lanUrl: string;
  graceMs: number;
  limits: { playerName: number; roomName: number; chat: number };
}

export interface ChatLine {
  id: string;
  player: string;
  name: string;
  text: string;
  spectator: boolean;
  history?: boolean;
}

export type Command =
  | { type: "sit" | "resign" | "abort" | "leave" }
  | { type: "move"; ply: number; uci?: string; san?: string }
  | { type: "offer" | "accept" | "decline"; kind: OfferKind }
  | { type: "claim"; kind: "win" | "draw" }
  | { type: "chat"; text: string }
  | { type: "direct"; kind: "pause" | "resume" | "step" | "pace" | "restart"; paceMs?: number };

export interface MoveMessage extends Move {
  type: "move";
  seq: number;
  ply: number;
  legal: string[];
  clock: Clock | null;
  opening?: Opening;
  firstMoveInMs?: number;
}

export type RoomMessage =
  | { type: "room"; room: Room }
  | MoveMessage
  | ({ type: "chat" } & ChatLine)
  | { type: "chatReset" }
  | { type: "closed" }
  | { type: "ok"; id: string }
  | { type: "error"; id: string; code: string; message: string; detail?: string };
