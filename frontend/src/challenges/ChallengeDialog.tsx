import { useState } from "preact/hooks";
import { ensureSession } from "../api/session";
import type { Color, Player, TimeControl } from "../api/wire";
import { colorName, playerName, termsText } from "../game/words";
import { presetClock } from "../setup/clocks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { send } from "./actions";

const clocks: (TimeControl | undefined)[] = [
  ...["3+2", "5+3", "10+0", "15+10"].map(presetClock),
  { initialMs: 0, incrementMs: 0, daysPerMove: 3 },
  undefined,
];

function ChallengeDialog({ player, onClose }: { player: Player; onClose(): void }) {
  const [clock, setClock] = useState(2);
  const [color, setColor] = useState<Color | "random">("random");
  const [is960, set960] = useState(false);
  const { run, busy, error } = useAction(async () => {
    await send({ player: player.id, color, clock: clocks[clock], variant: is960 ? "chess960" : "standard" });
    onClose();
  });
  return (
    <Dialog title={t("challenges.playName", { name: playerName(player) })} onClose={onClose}>
      <form class="stack" onSubmit={run}>
        <Choice
          label={t("challenges.clock")}
          columns={3}
          options={clocks.map((timeControl, value) => ({
            value,
            label: termsText({ timeControl: timeControl ?? null, variant: "standard" }),
          }))}
          value={clock}
          onChange={(chosen) => setClock(chosen)}
        />
        <Choice
          label={t("challenges.yourColor")}
          options={[
            { value: "white", label: colorName("white") },
            { value: "random", label: t("challenges.random") },
            { value: "black", label: colorName("black") },
          ]}
          value={color}
          onChange={(chosen) => setColor(chosen)}
        />
        <Checkbox label={t("common.chess960")} checked={is960} onChange={set960} />
        <ErrorLine text={error} />
        <Button type="submit" variant="primary" aria-busy={busy}>
          {t("challenges.send")}
        </Button>
      </form>
    </Dialog>
  );
}

export function PlayButton({ player }: { player: Player }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="primary"
        aria-label={t("challenges.playName", { name: playerName(player) })}
        onClick={async () => setAsking(!!(await ensureSession()))}
      >
        {t("challenges.play")}
      </Button>
      {asking && <ChallengeDialog player={player} onClose={() => setAsking(false)} />}
    </>
  );
}
