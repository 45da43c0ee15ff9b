import type { Player } from "../api/wire";
import { t } from "../words/say";
import { playerName } from "./words";

export const BotBadge = () => <span class="badge bot">{t("game.bot")}</span>;

/** playerName where there is room for markup. The badge comes first, so that cutting a name short spares it. */
export const PlayerName = ({ of, class: name }: { of: Player; class?: string }) => (
  <bdi class={name}>
    {of.bot && <BotBadge />}
    {playerName({ ...of, bot: false })}
  </bdi>
);
