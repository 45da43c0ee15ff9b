// Why two players meet, and why a player stands where they do, in words that a child can follow.

import type { Measure, Standing, StandingGap, TournamentBoard } from "../api/wire";
import { playerName } from "../game/words";
import { sentences } from "../words/format";
import { t } from "../words/say";

export function whyTheyMeet({ why, white, black }: TournamentBoard): string {
  const name = playerName(black?.id === why.higher ? black : white);
  return sentences(
    t("tournament.whyMeeting", { meeting: why.meeting, name }),
    why.color && t("tournament.whyColor", { rule: why.color, name, white: playerName(white) }),
  );
}

/** A measure's code as a message can select on it. */
const selector = (measure: Measure) => measure.replace("-", "");

export const measureCode = (measure: Measure) => t("tournament.measureCode", { measure: selector(measure) });

export const measureMeaning = (measure: Measure) =>
  t("tournament.measureMeaning", { measure: selector(measure) });

function gapText({ player }: Standing, gap: StandingGap, ahead: boolean, own: boolean): string {
  const names = { own, name: playerName(player), other: playerName(gap.neighbor) };
  if (!gap.by) return t("tournament.level", names);
  const [first, second] = ahead ? [gap.mine, gap.theirs] : [gap.theirs, gap.mine];
  return sentences(
    ahead ? t("tournament.ahead", names) : t("tournament.behind", names),
    t("tournament.because", { measure: selector(gap.by), first, second }),
  );
}

/** What parts a player from the one above and the one below. With own, it is said to that player. */
export function whyPlaced(standing: Standing, own: boolean): string[] {
  const { above, below } = standing;
  return [above && gapText(standing, above, false, own), below && gapText(standing, below, true, own)].filter(
    (line) => line !== undefined,
  );
}
