import type { TournamentSummary } from "../api/wire";
import { QrCode } from "../qr/QrCode";
import { inviteLink, mustAskForAddress } from "../share/address";
import { t } from "../words/say";

/** The way to a tournament, or else to the club. */
export function Invitation({ tournament }: { tournament?: TournamentSummary }) {
  if (mustAskForAddress()) return <p class="wall-invitation muted">{t("wall.noAddress")}</p>;
  const link = inviteLink(tournament ? `tournament/${tournament.id}` : "");
  const canJoin = !tournament || (!tournament.settings.closed && tournament.status !== "finished");
  return (
    <figure class="wall-invitation" data-link={link}>
      <QrCode text={link} label={t("share.qrCode")} />
      <figcaption>{canJoin ? t("wall.scanToJoin") : t("wall.scanToFollow")}</figcaption>
    </figure>
  );
}
