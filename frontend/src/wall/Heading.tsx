import type { TournamentSummary } from "../api/wire";
import { clockText, timeControlText } from "../game/words";
import { useNow } from "../ui/time";
import { factsText } from "../words/format";
import { t } from "../words/say";
import type { Wall } from "./useWall";

function stageText({ status, format, round, plannedRounds, settings }: TournamentSummary): string {
  if (status === "finished") return t("wall.finished");
  const rounds = plannedRounds
    ? t("wall.roundOf", { round, rounds: plannedRounds })
    : t("wall.round", { round });
  return factsText(status === "playing" && format !== "arena" && rounds, timeControlText(settings.clock));
}

/** In whole seconds: a room full of children needs no tenths to hurry them. */
function Countdown({ label, endsAt }: { label: string; endsAt: number }) {
  const left = Math.ceil((endsAt - useNow(250, true)) / 1000) * 1000;
  return (
    <p class="wall-countdown">
      {label} <b role="timer">{clockText(left).replace(/\.\d$/, "")}</b>
    </p>
  );
}

/** What the wall shows, and how far it has got. */
export function Heading({ wall: { panel, boards, skewMs } }: { wall: Wall }) {
  const { tournament, readAt = 0, unshown = 0 } = panel;
  if (!tournament)
    return (
      <header class="wall-title">
        <h1>{t("wall.clubGames")}</h1>
        <p>{t("wall.playing", { count: boards.filter(({ result }) => !result).length + unshown })}</p>
      </header>
    );
  const { name, timeLeftMs, nextRoundInMs, openBoards } = tournament;
  const leftMs = timeLeftMs ?? nextRoundInMs;
  return (
    <header class="wall-title">
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <p>{stageText(tournament)}</p>
      {leftMs === undefined ? (
        tournament.status === "playing" && <p>{t("wall.openBoards", { count: openBoards })}</p>
      ) : (
        <Countdown
          label={timeLeftMs === undefined ? t("wall.nextRoundIn") : t("wall.timeLeft")}
          endsAt={readAt + skewMs + leftMs}
        />
      )}
    </header>
  );
}
