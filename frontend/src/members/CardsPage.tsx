import "./cards.css";
import { useState } from "preact/hooks";
import { me, session } from "../api/session";
import type { Card } from "../api/wire";
import { navigate } from "../app/router";
import { useTitle } from "../app/title";
import { shortAddress } from "../host/AddressPicker";
import { QrCode } from "../qr/QrCode";
import { publicLink } from "../share/address";
import { Button, LinkButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { rich, t } from "../words/say";
import { Code } from "./Code";
import { freshCards, holdCards } from "./freshCards";

/** Two across and four down, which fits both A4 and Letter. */
const cardsPerSheet = 8;

function PrintedCard({ card, home }: { card: Card; home: string }) {
  const address = shortAddress(home);
  return (
    <li class="member-card">
      <strong>
        <bdi>{card.name}</bdi>
      </strong>
      <QrCode text={`${home}#card=${card.card}`} label={t("members.cardQr", { name: card.name })} />
      <p>{rich("members.cardSteps", { address, b: (text) => <b dir="ltr">{text}</b> })}</p>
      <small>{card.id === me.value?.id ? t("members.cardOfHost") : t("members.cardOfMember")}</small>
      <Code text={card.card} />
    </li>
  );
}

/** The cards that have just been made, as they will be printed. */
export function CardsPage() {
  useTitle(t("members.cards"));
  const [isLeaving, setIsLeaving] = useState(false);
  const cards = freshCards.value;
  if (!session.value.host || cards.length === 0) {
    return (
      <Notice page title={t("members.noCards")} text={t("members.noCardsText")}>
        <LinkButton variant="primary" href="host/members">
          {t("members.toMembers")}
        </LinkButton>
      </Notice>
    );
  }
  const home = publicLink("");
  const sheets = Array.from({ length: Math.ceil(cards.length / cardsPerSheet) }, (_, i) =>
    cards.slice(i * cardsPerSheet, (i + 1) * cardsPerSheet),
  );
  function forget() {
    navigate("host/members", { replace: true });
    holdCards([]);
  }
  return (
    <div class="page narrow cards-page">
      <div class="stack">
        <h1>{t("members.cardsReady", { count: cards.length })}</h1>
        <p>{t("members.cardsOnce")}</p>
        {/^https?:\/\/(localhost|127\.|\[::1\])/.test(home) && (
          <p class="caution">{rich("members.cardsLocal", { a: (text) => <a href="host/join">{text}</a> })}</p>
        )}
        <div class="row">
          <Button variant="primary" onClick={() => print()}>
            {t("members.print")}
          </Button>
          <Button onClick={() => setIsLeaving(true)}>{t("members.printed")}</Button>
        </div>
      </div>
      {sheets.map((sheet) => (
        <ul key={sheet[0]?.id} class="card-sheet">
          {sheet.map((card) => (
            <PrintedCard key={card.id} card={card} home={home} />
          ))}
        </ul>
      ))}
      {isLeaving && (
        <Confirm
          title={t("members.forgetTitle")}
          text={t("members.forgetText")}
          action={t("members.forget")}
          onConfirm={forget}
          onClose={() => setIsLeaving(false)}
        />
      )}
    </div>
  );
}
