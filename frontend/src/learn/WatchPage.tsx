import { useState } from "preact/hooks";
import { createRoom } from "../api/rooms";
import type { Color, RoomOptions } from "../api/types";
import { useTitle } from "../app/title";
import { PieceIcon } from "../board/PieceIcon";
import { colorName, levelNames } from "../game/words";
import { Button } from "../ui/Button";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { readRoute } from "./api";
import { PaceChoice } from "./PaceChoice";
import "./learn.css";

interface Side {
  computer: boolean;
  level: number;
}

const levels = levelNames.map((label, i) => ({ value: i + 1, label }));

/** Who takes the seats, and what the button that starts the game says. */
function seating(white: Side, black: Side, paceMs: number): { action: string; options: RoomOptions } {
  if (white.computer && black.computer) {
    const exhibition = { white: { level: white.level }, black: { level: black.level } };
    return { action: "Start watching", options: { exhibition, paceMs } };
  }
  if (!white.computer && !black.computer) return { action: "Play a friend", options: {} };
  const [color, { level }] = white.computer ? (["black", white] as const) : (["white", black] as const);
  return { action: `Play as ${colorName(color)}`, options: { color, computer: { level }, paceMs } };
}

function SideCard({ color, side, onChange }: { color: Color; side: Side; onChange(side: Side): void }) {
  return (
    <section class="card stack" aria-label={colorName(color)}>
      <div class="player">
        <span class={`player-color ${color}`}>
          <PieceIcon color={color} role={"king" as const} />
        </span>
        <Checkbox
          label={`The computer plays ${colorName(color)}`}
          checked={side.computer}
          onChange={(computer) => onChange({ ...side, computer })}
        />
      </div>
      {side.computer ? (
        <Choice
          label={`${colorName(color)}’s level`}
          options={levels}
          columns={4}
          value={side.level}
          onChange={(level) => onChange({ ...side, level })}
        />
      ) : (
        <p class="watch-person muted">A person plays this side.</p>
      )}
    </section>
  );
}

export default function WatchPage() {
  useTitle("Computer against computer");
  const [start] = useState(() => readRoute(new URLSearchParams(location.search), ""));
  const [white, setWhite] = useState<Side>({ computer: true, level: 5 });
  const [black, setBlack] = useState<Side>({ computer: true, level: 3 });
  const [paceMs, setPaceMs] = useState(1000);
  const [listed, setListed] = useState(true);
  const [fen, setFen] = useState(start.fen);
  const [chess960, setChess960] = useState(start.variant === "chess960");

  const { action, options } = seating(white, black, paceMs);
  const create = useAction(() =>
    createRoom({
      ...options,
      private: !listed,
      fen: fen.trim() || undefined,
      variant: chess960 ? "chess960" : "standard",
    }),
  );

  return (
    <form class="page narrow watch" onSubmit={create.run}>
      <header class="learn-intro">
        <h1>Computer against computer</h1>
        <p class="muted">
          Choose a level for each side and watch. You can pause at any time, and go on one move at a time.
        </p>
      </header>
      <div class="watch-sides">
        <SideCard color="white" side={white} onChange={setWhite} />
        <SideCard color="black" side={black} onChange={setBlack} />
      </div>
      <div class="card stack">
        {(white.computer || black.computer) && <PaceChoice value={paceMs} onChange={setPaceMs} />}
        <Checkbox
          label="List it on the home page, for others to watch"
          checked={listed}
          onChange={setListed}
        />
        <details open={!!start.fen}>
          <summary>Start from another position</summary>
          <TextField
            label="Starting position (FEN)"
            placeholder="The usual start"
            value={fen}
            onChange={setFen}
          />
          <Checkbox label="Chess960" checked={chess960} onChange={setChess960} />
        </details>
        <ErrorLine text={create.error} />
        <Button type="submit" variant="primary" icon="play" aria-busy={create.busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
