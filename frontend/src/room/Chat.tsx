import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { config, ensureSession, me } from "../api/session";
import { announce, toast, toastError } from "../app/announce";
import { chatMuted } from "../app/preferences";
import { Button, classes, IconButton } from "../ui/Button";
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
    const line = `${last.name} says: ${last.text}`;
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
        aria-label="Message"
        placeholder={spectatorsOnly ? "To other spectators" : "Say something kind"}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={config.limits.chat}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <IconButton type="submit" icon="send" label="Send" />
    </form>
  ) : (
    <Button onClick={() => ensureSession().catch(toastError)}>Choose a name to chat</Button>
  );

  return (
    <div class="card chat grow">
      <div class="row spread">
        <h2>Chat</h2>
        <Button
          variant="quiet"
          onClick={() => {
            chatMuted.value = !muted;
          }}
        >
          {muted ? "Unmute chat" : "Mute chat"}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section ref={log} class="chat-lines" aria-label="Chat" tabIndex={0}>
        {lines.map(({ id, player, name, text, spectator }) => (
          <p key={player + id}>
            <bdi class={classes("chat-name", player === me.value?.id && "own")}>{name}</bdi>
            {spectator && <span class="muted"> (watching)</span>}: <bdi>{text}</bdi>
          </p>
        ))}
        {!last && <p class="chat-empty muted">{muted ? "Chat is muted." : "No messages yet."}</p>}
      </section>
      {!muted && form}
    </div>
  );
}
