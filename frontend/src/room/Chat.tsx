import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { club } from "../api/club";
import { me } from "../api/session";
import { announce, toast } from "../app/announce";
import { chatMuted } from "../app/preferences";
import { playerName } from "../game/words";
import { Button, classes } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { numberText } from "../words/format";
import { bdi, rich, t } from "../words/say";
import { ChatForm } from "./ChatForm";
import type { RoomConnection } from "./connection";
import { lineText } from "./phrases";

export interface ChatProps {
  connection: RoomConnection;
  /** Whether the players will not see what this visitor writes. */
  spectatorsOnly: boolean;
}

/** How many of the chat's two places, its card and its dialog, are on the screen. */
const placesInView = signal(0);

function useCountedInView(element: RefObject<HTMLElement>) {
  useEffect(() => {
    let counted = 0;
    const count = (now: number) => {
      placesInView.value += now - counted;
      counted = now;
    };
    const observer = new IntersectionObserver(
      (changes) => count(Number((changes.at(-1)?.intersectionRatio ?? 0) >= 0.5)),
      { threshold: 0.5 },
    );
    if (element.current) observer.observe(element.current);
    return () => {
      observer.disconnect();
      count(0);
    };
  }, []);
}

/** The chat's place on the page. It also tells of new lines, and marks those that are seen as read. */
export function Chat({ connection, spectatorsOnly }: ChatProps) {
  const last = chatMuted.value ? undefined : connection.chat.value.at(-1);
  const inView = placesInView.value > 0;
  const earlier = useRef(last);
  useEffect(() => {
    if (!last || last === earlier.current || last.history || last.player === me.peek()?.id) return;
    const line = t("room.chatSays", { name: playerName(last), text: lineText(last) });
    if (inView) announce(line);
    else toast(line, { clipped: true });
  }, [last]);
  useEffect(() => {
    if (last && inView) connection.lastRead.value = last;
  }, [last, inView]);

  return (
    <div class="card chat grow">
      <div class="row spread">
        <h2>{t("room.chat")}</h2>
        <MuteButton />
      </div>
      <Conversation connection={connection} spectatorsOnly={spectatorsOnly} />
    </div>
  );
}

/** Where the chat's card is off the screen, this counts the new lines, and opens it over the board. */
export function ChatButton({ connection, spectatorsOnly }: ChatProps) {
  const [open, setOpen] = useState(false);
  const lines = chatMuted.value ? [] : connection.unread.value;
  const count = lines.filter(({ player }) => player !== me.value?.id).length;
  return (
    <>
      <Button
        variant="quiet"
        class="tall chat-button"
        icon="chat"
        aria-label={t("room.openChat", { count })}
        onClick={() => setOpen(true)}
      >
        {t("room.chat")}
        {count > 0 && <span class="badge unread">{numberText(count)}</span>}
      </Button>
      {open && (
        <Dialog title={t("room.chat")} onClose={() => setOpen(false)}>
          <div class="chat-sheet">
            <Conversation connection={connection} spectatorsOnly={spectatorsOnly} />
            <MuteButton />
          </div>
        </Dialog>
      )}
    </>
  );
}

function MuteButton() {
  return (
    <Button
      variant="quiet"
      class="chat-mute"
      onClick={() => {
        chatMuted.value = !chatMuted.value;
      }}
    >
      {chatMuted.value ? t("room.unmuteChat") : t("room.muteChat")}
    </Button>
  );
}

function Conversation({ connection, spectatorsOnly }: ChatProps) {
  const log = useRef<HTMLElement>(null);
  const muted = chatMuted.value;
  const lines = muted ? [] : connection.chat.value;
  const last = lines.at(-1);
  useCountedInView(log);
  // Not a layout effect: a dialog has no size until it has opened.
  useEffect(() => {
    if (last) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last]);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section ref={log} class="chat-lines" aria-label={t("room.chat")} tabIndex={0}>
        {lines.map((line) => (
          <p key={line.player + line.id}>
            {rich("room.chatLine", {
              name: playerName(line),
              text: lineText(line),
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
      {!muted && <ChatForm connection={connection} spectatorsOnly={spectatorsOnly} />}
      {!muted && club.value.hosted && <p class="hint">{t("room.hostsCanRead")}</p>}
    </>
  );
}
