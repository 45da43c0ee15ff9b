import { useRef, useState } from "preact/hooks";
import { club } from "../api/club";
import { config, ensureSession, me, session } from "../api/session";
import type { ChatPhrase } from "../api/wire";
import { toastError } from "../app/announce";
import { Button, IconButton } from "../ui/Button";
import { t } from "../words/say";
import type { ChatProps } from "./Chat";
import { phrases, phraseText } from "./phrases";

function Phrases({ onPick }: { onPick(phrase: ChatPhrase): void }) {
  return (
    <fieldset class="chat-phrases" aria-label={t("room.message")}>
      {phrases.map((phrase) => (
        <Button key={phrase} onClick={() => onPick(phrase)}>
          {phraseText(phrase)}
        </Button>
      ))}
    </fieldset>
  );
}

/** Where a line of chat is typed, or picked from the phrases, which each reader gets in their own language. */
export function ChatForm({ connection, spectatorsOnly }: ChatProps) {
  const [draft, setDraft] = useState("");
  const [picking, setPicking] = useState(false);
  const form = useRef<HTMLFormElement>(null);

  function sayPhrase(phrase: ChatPhrase) {
    setPicking(false);
    form.current?.querySelector("button")?.focus();
    connection.send({ type: "chat", phrase }).catch(toastError);
  }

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

  if (!me.value)
    return <Button onClick={() => ensureSession().catch(toastError)}>{t("room.nameToChat")}</Button>;
  if (session.value.muted) return <p class="hint">{t("room.mutedByHost")}</p>;
  if (club.value.chat === "phrases") return <Phrases onPick={sayPhrase} />;
  return (
    <>
      <form ref={form} class="inline-form" onSubmit={say}>
        <IconButton
          icon="smile"
          label={t("room.phrases")}
          aria-expanded={picking}
          onClick={() => setPicking(!picking)}
        />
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
      {picking && <Phrases onPick={sayPhrase} />}
    </>
  );
}
