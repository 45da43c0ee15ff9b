import { useEffect } from "preact/hooks";
import { errorText } from "../api/client";
import { me } from "../api/session";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { usePlace } from "../learn/place";
import { Button, LinkButton } from "../ui/Button";
import { Choice } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { Boards } from "./Boards";
import { type Shown, useTournament } from "./connection";
import { Desk } from "./desk/Desk";
import { Heading, Invitation } from "./Heading";
import { Players } from "./Players";
import { Podium } from "./Podium";
import { PrintPage } from "./PrintPage";
import { Warning } from "./parts";
import { Standings } from "./Standings";
import { YourBots } from "./YourBots";
import { YourPart } from "./YourPart";

/** A socket belongs to the player whose cookie opened it. */
export const TournamentPage = ({ id }: { id: string }) => <Visit key={me.value?.id} id={id} />;

function Visit({ id }: { id: string }) {
  const connection = useTournament(id);
  const tournament = connection.view.value;
  const gone = connection.link.value === "gone";
  useTitle(gone ? t("tournament.missingTitle") : (tournament?.name ?? ""));
  if (gone) {
    return (
      <Notice page icon="search" title={t("tournament.missingTitle")} text={t("tournament.missingText")}>
        <LinkButton variant="primary" href="tournaments">
          {t("common.tournaments")}
        </LinkButton>
      </Notice>
    );
  }
  if (!tournament) return <Loading text={errorText(connection.refusal.value) || undefined} />;
  const Screen = new URLSearchParams(route.value.search).has("print") ? PrintPage : Overview;
  return <Screen tournament={tournament} connection={connection} />;
}

type Tab = "boards" | "standings" | "players";

function Overview(shown: Shown) {
  const { tournament, connection } = shown;
  const { status, you, round } = tournament;
  // A choice of tab lasts until the next round starts or the tournament ends.
  const stage = `${status} ${round}`;
  const [choice, setChoice] = usePlace<{ tab?: Tab; stage?: string }>("tab", {});
  const [showsAll, setShowsAll] = usePlace("all", false);
  const usual = you.organiser && status === "playing" ? "boards" : "standings";
  const tab = (choice.stage === stage && choice.tab) || usual;
  const setTab = (tab: Tab) => setChoice({ tab, stage });

  // A crowd of players who only wait for their boards is sent the leaders alone.
  const wantsWhole = you.organiser || showsAll || tab !== "standings";
  useEffect(() => connection.wantWhole(wantsWhole), [wantsWhole]);
  const showAll = tournament.brief && (
    <Button aria-busy={wantsWhole} onClick={() => setShowsAll(true)}>
      {t("tournament.showEveryone", { count: tournament.playerCount })}
    </Button>
  );

  function lists() {
    if (round === 0) {
      return (
        <div class="entry-columns">
          {showAll || <Players {...shown} />}
          {you.organiser && status === "open" && !tournament.settings.closed && (
            <section class="card stack" aria-label={t("tournament.invite")}>
              <h2>{t("tournament.invite")}</h2>
              <Invitation id={tournament.id} />
            </section>
          )}
        </div>
      );
    }
    return (
      <>
        <div class="tournament-tabs">
          <Choice
            label={t("tournament.show")}
            options={[
              { value: "boards", label: t("tournament.boards") },
              { value: "standings", label: t("tournament.standings") },
              { value: "players", label: t("tournament.players") },
            ]}
            value={tab}
            onChange={setTab}
          />
        </div>
        {tab === "standings" && <Standings tournament={tournament}>{showAll}</Standings>}
        {tab === "boards" && (tournament.brief ? <Loading /> : <Boards key={round} {...shown} />)}
        {tab === "players" && (tournament.brief ? <Loading /> : <Players {...shown} />)}
      </>
    );
  }

  return (
    <div class="page tournament">
      <Heading {...shown} />
      {connection.link.value !== "open" && (
        <Warning text={errorText(connection.refusal.value) || t("common.reconnecting")} />
      )}
      {status === "finished" && round > 0 && <Podium standings={tournament.standings} />}
      <YourPart {...shown} />
      {me.value && <YourBots key={me.value.id} {...shown} />}
      {you.organiser && status !== "finished" && <Desk {...shown} onRollCall={() => setTab("players")} />}
      {lists()}
    </div>
  );
}
