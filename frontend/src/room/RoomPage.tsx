import "./room.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { arrival, createRoom } from "../api/rooms";
import { me } from "../api/session";
import type { Game } from "../api/wire";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { RoomView } from "./RoomView";
import { useVisit } from "./useVisit";

export function RoomPage({ name }: { name: string }) {
  const [attempt, setAttempt] = useState(0);
  // A choice to play holds for this room only.
  useLayoutEffect(
    () => () => {
      arrival.value = null;
    },
    [],
  );
  // A socket belongs to the player whose cookie opened it.
  return <Visit key={`${me.value?.id} ${attempt}`} name={name} onCreated={() => setAttempt((n) => n + 1)} />;
}

function Visit({ name, onCreated }: { name: string; onCreated(): void }) {
  const connection = useVisit(name);
  const snapshot = connection.snapshot.value;
  const link = connection.link.value;

  if (link === "gone")
    return <MissingRoom name={name} lastGame={snapshot?.room.game} onCreated={onCreated} />;
  if (link === "barred") {
    return <Notice page icon="leave" title={t("room.removedTitle")} text={t("room.removedText")} />;
  }
  if (link === "damaged") return <DamagedRoom />;
  if (!snapshot)
    return <Loading text={link === "connecting" ? t("room.openingTheRoom") : t("common.reconnecting")} />;
  return <RoomView connection={connection} snapshot={snapshot} />;
}

function DamagedRoom() {
  const title = t("room.damagedTitle");
  useTitle(title);
  return (
    <Notice page title={title} text={t("room.damagedText")}>
      <LinkButton variant="primary" href="games">
        {t("common.myGames")}
      </LinkButton>
      <LinkButton href="./">{t("common.goToTheLobby")}</LinkButton>
    </Notice>
  );
}

function MissingRoom({ name, lastGame, onCreated }: { name: string; lastGame?: Game; onCreated(): void }) {
  const title = lastGame ? t("room.thisRoomHasClosed") : t("room.missingTitle");
  useTitle(title);
  const create = useAction(async () => (await createRoom({ name })) && onCreated());
  return (
    <Notice page icon="search" title={title} text={t("room.nameIsFree", { name })}>
      <Button variant="primary" aria-busy={create.busy} onClick={create.run}>
        {t("room.createThisRoom")}
      </Button>
      {lastGame?.startedAt && (
        <LinkButton href={`game/${lastGame.id}`}>{t("room.seeTheLastGame")}</LinkButton>
      )}
      <LinkButton href="./">{t("common.goToTheLobby")}</LinkButton>
      <ErrorLine text={create.error} />
    </Notice>
  );
}
