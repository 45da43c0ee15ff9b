import "./room.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { arrival, createRoom } from "../api/rooms";
import { me } from "../api/session";
import type { Game } from "../api/types";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { RoomConnection } from "./connection";
import { RoomView } from "./RoomView";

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
  const [connection] = useState(() => new RoomConnection(name));
  useLayoutEffect(() => () => connection.close(), [connection]);
  const snapshot = connection.snapshot.value;
  const link = connection.link.value;

  if (link === "gone")
    return <MissingRoom name={name} lastGame={snapshot?.room.game} onCreated={onCreated} />;
  if (link === "barred") {
    return (
      <Notice
        page
        icon="leave"
        title="The host has removed you"
        text="Ask whoever runs this server about it."
      />
    );
  }
  if (!snapshot) return <Loading text={link === "connecting" ? "Opening the room…" : "Reconnecting…"} />;
  return <RoomView connection={connection} snapshot={snapshot} />;
}

function MissingRoom({ name, lastGame, onCreated }: { name: string; lastGame?: Game; onCreated(): void }) {
  const title = lastGame ? "This room has closed" : "There is no such room";
  useTitle(title);
  const create = useAction(async () => (await createRoom({ name })) && onCreated());
  return (
    <Notice
      page
      icon="search"
      title={title}
      text={`The name “${name}” is free. Rooms close once everyone has left, or after lying idle.`}
    >
      <Button variant="primary" aria-busy={create.busy} onClick={create.run}>
        Create this room
      </Button>
      {lastGame?.startedAt && <LinkButton href={`game/${lastGame.id}`}>See the last game</LinkButton>}
      <LinkButton href="./">Go to the lobby</LinkButton>
      <ErrorLine text={create.error} />
    </Notice>
  );
}
