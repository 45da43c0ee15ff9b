import "../learn/learn.css";
import { useState } from "preact/hooks";
import { createRoom } from "../api/rooms";
import type { Color, RoomOptions } from "../api/wire";
import { useTitle } from "../app/title";
import { PieceIcon } from "../board/PieceIcon";
import { colorName, levelOptions } from "../game/words";
import { readRoute } from "../learn/api";
import { Button } from "../ui/Button";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { PaceChoice } from "./PaceChoice";

interface Side {
  computer: boolean;
  level: number;
}

/** Who takes the seats, and what the button that starts the game says. */
function seating(white: Side, black: Side, paceMs: number): { action: string; options: RoomOptions } {
  if (white.computer && black.computer) {
    const exhibition = { white: { level: white.level }, black: { level: black.level } };
    return { action: t("watch.startWatching"), options: { exhibition, paceMs } };
  }
  if (!white.computer && !black.computer) return { action: t("common.playAFriend"), options: {} };
  const [color, { level }] = white.computer ? (["black", white] as const) : (["white", black] as const);
  return { action: t("watch.playAs", { color }), options: { color, computer: { level }, paceMs } };
}

function SideCard({ color, side, onChange }: { color: Color; side: Side; onChange(side: Side): void }) {
  return (
    <section class="card stack" aria-label={colorName(color)}>
      <div class="player">
        <span class={`player-color ${color}`}>
          <PieceIcon color={color} role={"king" as const} />
        </span>
        <Checkbox
          label={t("watch.computerPlays", { color })}
          checked={side.computer}
          onChange={(computer) => onChange({ ...side, computer })}
        />
      </div>
      {side.computer ? (
        <Choice
          label={t("watch.levelOf", { color })}
          options={levelOptions()}
          columns={4}
          value={side.level}
          onChange={(level) => onChange({ ...side, level })}
        />
      ) : (
        <p class="watch-person muted">{t("watch.personPlays")}</p>
      )}
    </section>
  );
}

export function WatchPage() {
  useTitle(t("watch.computerAgainstComputer"));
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
      // With none named, the server knows a Chess960 position by its castling rights.
      variant: chess960 ? "chess960" : undefined,
    }),
  );

  return (
    <form class="page narrow watch" onSubmit={create.run}>
      <header class="learn-intro">
        <h1>{t("watch.computerAgainstComputer")}</h1>
        <p class="muted">{t("watch.intro")}</p>
      </header>
      <div class="watch-sides">
        <SideCard color="white" side={white} onChange={setWhite} />
        <SideCard color="black" side={black} onChange={setBlack} />
      </div>
      <div class="card stack">
        {(white.computer || black.computer) && <PaceChoice value={paceMs} onChange={setPaceMs} />}
        <Checkbox label={t("watch.listed")} checked={listed} onChange={setListed} />
        <details open={!!start.fen}>
          <summary>{t("watch.startFromAnotherPosition")}</summary>
          <TextField
            label={t("common.startingPositionFen")}
            placeholder={t("common.theUsualStart")}
            value={fen}
            onChange={setFen}
          />
          <Checkbox label={t("common.chess960")} checked={chess960} onChange={setChess960} />
        </details>
        <ErrorLine text={create.error} />
        <Button type="submit" variant="primary" icon="play" aria-busy={create.busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
