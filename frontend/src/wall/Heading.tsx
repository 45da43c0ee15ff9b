import { timeControlText } from "../game/words";
import { Countdown } from "../tournament/parts";
import { formatName, stageText } from "../tournament/words";
import { classes } from "../ui/Button";
import { factsText } from "../words/format";
import { t } from "../words/say";
import type { Wall } from "./useWall";

/** Past this many letters a name is set smaller, to leave the standings their room. */
const longName = 20;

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
  const { name, status, format, settings, timeLeftMs, nextRoundInMs, openBoards } = tournament;
  const leftMs = timeLeftMs ?? nextRoundInMs;
  return (
    <header class="wall-title">
      <h1 class={classes(name.length > longName && "long")}>
        <bdi>{name}</bdi>
      </h1>
      <p>
        {factsText(
          status === "open" ? formatName(format) : stageText(tournament),
          timeControlText(settings.clock),
        )}
      </p>
      {leftMs === undefined ? (
        status === "playing" && <p>{t("wall.openBoards", { count: openBoards })}</p>
      ) : (
        <p class="wall-countdown">
          {timeLeftMs === undefined ? t("wall.nextRoundIn") : t("wall.timeLeft")}
          <Countdown ms={leftMs} readAt={readAt + skewMs} />
        </p>
      )}
    </header>
  );
}
