// The questions before a game is ended by hand.

import type { Room } from "../api/wire";
import { playerName } from "../game/words";
import { Button } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { bdi, rich, t } from "../words/say";
import type { Command } from "./commands";
import { colors } from "./state";

export type Ending = "resign" | "abort" | "draw";

interface Props {
  ending: Ending;
  room: Room;
  send(command: Command): void;
  onClose(): void;
}

export function ConfirmEnding({ ending, room, send, onClose }: Props) {
  if (ending === "resign" && room.game.sameDevice) return <WhoResigns {...{ room, send, onClose }} />;
  const words = {
    resign: { title: t("room.resignThisGame"), text: t("room.resignWarning"), action: t("room.resign") },
    abort: { title: t("room.abortThisGame"), text: t("room.abortWarning"), action: t("room.abort") },
    draw: { title: t("room.callItADraw"), text: t("room.bothMustAgree"), action: t("room.weAgree") },
  };
  const command: Command = ending === "draw" ? { type: "offer", kind: ending } : { type: ending };
  return <Confirm {...words[ending]} onConfirm={() => send(command)} onClose={onClose} />;
}

function WhoResigns({ room, send, onClose }: Omit<Props, "ending">) {
  return (
    <Dialog title={t("room.whoResigns")} onClose={onClose}>
      {colors.map((color) => (
        <Button
          key={color}
          variant="danger"
          onClick={() => {
            onClose();
            send({ type: "resign", color });
          }}
        >
          <span>
            {rich("room.resigns", { name: playerName(room.game[color] ?? { name: "" }), color, bdi })}
          </span>
        </Button>
      ))}
      <Button autofocus onClick={onClose}>
        {t("common.cancel")}
      </Button>
    </Dialog>
  );
}
