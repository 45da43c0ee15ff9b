import type { ChatPhrase, Kind, Offer, Command as WireCommand } from "../api/wire";

export type OfferKind = Offer["kind"];

type RequestKind = "ask" | "withdraw" | "admit" | "refuse";

/** The connection adds a command's id and game. */
type Unaddressed = Omit<WireCommand, "id" | "game">;

/** The server's one shape for commands, narrowed to the fields that each needs. */
export type Command = Unaddressed &
  (
    | { type: "sit" | "resign" | "abort" | "leave" }
    | { type: "move"; ply: number }
    | { type: "offer" | "accept" | "decline"; kind: OfferKind }
    | { type: "claim"; kind: "win" | "draw" }
    | { type: "seat"; kind: "ask" | "withdraw" }
    | { type: "seat"; kind: "admit" | "refuse"; player: string }
    | { type: "chat"; text: string }
    | { type: "chat"; phrase: ChatPhrase }
    | { type: "direct"; kind: Exclude<Kind, "draw" | "takeback" | "rematch" | "win" | RequestKind> }
  );
