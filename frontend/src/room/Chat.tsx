import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { config, ensureSession, me } from "../api/session";
import { announce, toast, toastError } from "../app/announce";
import { chatMuted } from "../app/preferences";
import { playerName } from "../game/words";
import { Button, classes, IconButton } from "../ui/Button";
import { bdi, rich, t } from "../words/say";
import type { RoomConnection } from "./connection";

/** spectatorsOnly says that the players will not see what this visitor writes. */
export function Chat({
  connection,
  spectatorsOnly,
}: {
  connection: RoomConnection;
  spectatorsOnly: boolean;
}) {
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLElement>(null);
  const muted = chatMuted.value;
  const lines = muted ? [] : connection.chat.value;
  const last = lines.at(-1);

  useLayoutEffect(() => {
    if (last) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last]);
  useEffect(() => {
    if (!last || last.history || last.player === me.peek()?.id) return;
    const line = t("room.chatSays", { name: playerName(last), text: last.text });
    // On a phone the chat lies below the screen, where a player would never notice it.
    const inView = (log.current?.getBoundingClientRect().top ?? 0) < innerHeight;
    if (inView) announce(line);
    else toast(line, { clipped: true });
  }, [last]);

  function say(event: Event) {
    event.preventDefault();
    const text = draft.trim();
    if (!text) return;
    setDraft("");
    connection.send({ type: "chat", text }).catch((error) => {
      setDraft((typed) => typed || text);
      toastError(error);
    });
  }

  const form = me.value ? (
    <form class="inline-form" onSubmit={say}>
      <input
        class="input"
        aria-label={t("room.message")}
        placeholder={spectatorsOnly ? t("room.toOtherSpectators") : t("room.saySomethingKind")}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={config.limits.chat}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <IconButton type="submit" icon="send" label={t("room.send")} />
    </form>
  ) : (
    <Button onClick={() => ensureSession().catch(toastError)}>{t("room.nameToChat")}</Button>
  );

  return (
    <div class="card chat grow">
      <div class="row spread">
        <h2>{t("room.chat")}</h2>
        <Button
          variant="quiet"
          onClick={() => {
            chatMuted.value = !muted;
          }}
        >
          {muted ? t("room.unmuteChat") : t("room.muteChat")}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section ref={log} class="chat-lines" aria-label={t("room.chat")} tabIndex={0}>
        {lines.map((line) => (
          <p key={line.player + line.id}>
            {rich("room.chatLine", {
              name: playerName(line),
              text: line.text,
              spectator: line.spectator,
              author: (name) => (
                <bdi class={classes("chat-name", line.player === me.value?.id && "own")}>{name}</bdi>
              ),
              muted: (note) => <span class="muted">{note}</span>,
              bdi,
            })}
          </p>
        ))}
        {!last && <p class="chat-empty muted">{muted ? t("room.chatIsMuted") : t("room.noMessagesYet")}</p>}
      </section>
      {!muted && form}
    </div>
  );
}
