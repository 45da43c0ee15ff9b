import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { t } from "../words/say";

interface Props {
  title: ComponentChildren;
  text: string;
  link: string;
}

/** Hands a message to whatever the family uses. Browsers offer their own sheet only over HTTPS. */
export function Send({ title, text, link }: Props) {
  const [hasSheet, setHasSheet] = useState(!!navigator.share);
  const message = `${text}\n${link}`;
  const body = encodeURIComponent(message);

  if (hasSheet) {
    const share = () =>
      navigator.share({ text: message }).catch(({ name }) => setHasSheet(name === "AbortError"));
    return (
      <Button variant="primary" icon="send" onClick={share}>
        <span>{title}</span>
      </Button>
    );
  }
  return (
    <>
      <h2>{title}</h2>
      <div class="ways-to-send">
        {/* "?&" is the one form that both Android and iOS read. */}
        <LinkButton icon="chat" href={`sms:?&body=${body}`}>
          {t("daily.byText")}
        </LinkButton>
        <LinkButton icon="send" href={`whatsapp://send?text=${body}`}>
          {t("daily.byWhatsApp")}
        </LinkButton>
        <LinkButton icon="edit" href={`mailto:?subject=${encodeURIComponent(text)}&body=${body}`}>
          {t("daily.byEmail")}
        </LinkButton>
        <CopyButton label={t("daily.copy")} text={message} />
      </div>
    </>
  );
}
