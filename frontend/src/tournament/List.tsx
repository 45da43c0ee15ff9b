import { me } from "../api/session";
import { tournamentPath } from "../api/tournaments";
import { useRoute } from "../api/useLoad";
import type { TournamentList, TournamentSummary } from "../api/wire";
import { useTitle } from "../app/title";
import { classes, LinkButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { More } from "../ui/More";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";
import { dateText } from "../words/format";
import { t } from "../words/say";
import { kindText, stageText } from "./words";

export function TournamentRows({ tournaments }: { tournaments: TournamentSummary[] }) {
  return (
    <ul class="card flush rows">
      {tournaments.map((tournament) => (
        <li key={tournament.id}>
          <a class="list-row" href={tournamentPath(tournament.id)}>
            <span class="emblem">
              <Icon name="trophy" />
            </span>
            <span class="list-row-text">
              <strong>
                <bdi>{tournament.name}</bdi>
              </strong>
              <span class="hint">{kindText(tournament)}</span>
              {tournament.finishedAt && <span class="hint">{dateText(tournament.finishedAt)}</span>}
            </span>
            <span class={classes("badge", tournament.status === "playing" && "good")}>
              {stageText(tournament)}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

const NoneYet = () => (
  <div class="card">
    <Notice icon="trophy" title={t("tournament.noneYet")} text={t("tournament.noneYetText")} />
  </div>
);

/** With a heading, it is left out while it is empty. */
function Listing({ show, heading }: { show: "mine" | "listed" | "all"; heading?: string }) {
  const path = `tournaments?show=${show}`;
  const first = useRoute<TournamentList>(path);
  const more = useMore(path, first.value);
  const tournaments = [first.value, ...more.pages].flatMap((page) => page?.tournaments ?? []);
  if (first.error) return <Failure of={first} />;
  if (tournaments.length === 0 && heading) return null;
  if (tournaments.length === 0) return first.done ? <NoneYet /> : <Loading />;
  return (
    <section class="stack">
      {heading && <h2>{heading}</h2>}
      <TournamentRows tournaments={tournaments} />
      <More of={more} label={t("tournament.showOlder")} />
    </section>
  );
}

const NewLink = () => (
  <LinkButton variant="primary" icon="plus" href="tournaments/new">
    {t("tournament.new")}
  </LinkButton>
);

export function TournamentsPage() {
  useTitle(t("common.tournaments"));
  return (
    <div class="page narrow">
      <div class="row spread">
        <h1>{t("common.tournaments")}</h1>
        <NewLink />
      </div>
      {me.value ? <Listing show="mine" /> : <NoneYet />}
      <Listing show="listed" heading={t("tournament.openToAll")} />
    </div>
  );
}

/** Every tournament on the server, for the host's page. */
export function TournamentsSection() {
  return (
    <div class="stack">
      <div class="row spread">
        <h2>{t("common.tournaments")}</h2>
        <NewLink />
      </div>
      <Listing show="all" />
    </div>
  );
}
