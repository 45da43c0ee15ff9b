import "./daily.css";
import { useRef } from "preact/hooks";
import { roomPath } from "../api/rooms";
import type { ChatLine, Color, Room } from "../api/wire";
import { chatMuted } from "../app/preferences";
import { moveText } from "../board/notation";
import { opposite } from "../board/position";
import { playerName } from "../game/words";
import { lineText } from "../room/phrases";
import { isLive } from "../room/state";
import { inviteLink, publicLink } from "../share/address";
import { bdi, rich, t } from "../words/say";
import { Send } from "./Send";

interface Props {
  room: Room;
  color: Color;
  chat: ChatLine[];
}

/** What passes between two who are seldom here together: a word left in the chat, and a nudge to look in. */
export function DailyCard({ room, color, chat }: Props) {
  const { game } = room;
  const opponent = room[opposite(color)];
  const path = roomPath(room.name);
  const said = chatMuted.value ? undefined : chat.at(-1);
  // A word that has been answered with a move makes way for the buttons.
  const seenAtOwnTurn = useRef<ChatLine>();
  if (game.turn === color) seenAtOwnTurn.current = said;
  const answered = game.turn !== color && said === seenAtOwnTurn.current;
  const left = said && !answered && said.player === opponent?.id && (
    <p class="left-word">{rich("daily.said", { name: playerName(said), text: lineText(said), bdi })}</p>
  );

  function nudge() {
    if (room.status === "waiting")
      return (
        <Send title={t("daily.sendTheInvitation")} text={t("daily.invitation")} link={inviteLink(path)} />
      );
    if (!isLive(room) || game.turn === color || !opponent || opponent.computer) return undefined;
    const move = game.moves.at(-1)?.san;
    return (
      <Send
        title={rich("daily.tellThem", { name: playerName(opponent), bdi })}
        text={move ? t("daily.yourMoveAfter", { move: moveText(move) }) : t("daily.yourFirstMove")}
        link={publicLink(path)}
      />
    );
  }

  const send = nudge();
  if (!left && !send) return null;
  return (
    <section class="card daily-card" aria-label={t("daily.messages")}>
      {left}
      {send}
    </section>
  );
}
