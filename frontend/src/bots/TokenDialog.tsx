import { apiUrl } from "../api/client";
import type { BotToken } from "../api/wire";
import { publicLink } from "../share/address";
import { Button, LinkButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";

/** A new token, which is shown this once, and how to start a bot with it. */
export function TokenDialog({ bot: { name, token }, onClose }: { bot: BotToken; onClose(): void }) {
  const command = `python3 bot.py ${publicLink("")} ${token}`;
  return (
    <Dialog title={t("bots.tokenOf", { name })} onClose={onClose}>
      <p>{t("bots.tokenOnce")}</p>
      <code class="bot-code" dir="ltr" translate={false}>
        {token}
      </code>
      <CopyButton text={token} label={t("bots.copyToken")} />
      <p>{t("bots.howToRun")}</p>
      <code class="bot-code" dir="ltr" translate={false}>
        {command}
      </code>
      <LinkButton icon="download" href={apiUrl("bots/bot.py")} download="bot.py">
        {t("bots.download")}
      </LinkButton>
      <CopyButton text={command} label={t("bots.copyCommand")} />
      <Button variant="primary" onClick={onClose}>
        {t("bots.keptIt")}
      </Button>
    </Dialog>
  );
}
