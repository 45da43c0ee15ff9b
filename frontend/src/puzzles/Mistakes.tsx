// What the page says about the puzzles that come from a player's own games.

import { club } from "../api/club";
import { session } from "../api/session";
import type { MistakeCount, MistakeSource, Player } from "../api/wire";
import { withFigurines } from "../board/figurines";
import { playerName } from "../game/words";
import { moveName } from "../learn/notation";
import { LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { dayText, sentences } from "../words/format";
import { bdi, rich, type Tag, t } from "../words/say";

const dayMs = 86_400_000;

const daysUntil = (at: number) => Math.max(0, Math.round((at - Date.now()) / dayMs));

interface SourceProps {
  source: MistakeSource;
  opponent?: Player;
  solved: boolean;
}

const bdiWithFigurines: Tag = (parts) =>
  bdi(parts.map((part) => (typeof part === "string" ? withFigurines(part) : part)));

export function SourceNote({ source: { at, played, returnsAt }, opponent, solved }: SourceProps) {
  if (solved) return returnsAt ? t("puzzles.returns", { days: daysUntil(returnsAt) }) : t("puzzles.mended");
  const facts = { day: dayText(at), move: moveName(played), bdi: bdiWithFigurines };
  return opponent
    ? rich("puzzles.fromGameAgainst", { ...facts, name: playerName(opponent) })
    : rich("puzzles.fromGame", facts);
}

export function NoMistakes({ count: { examining, later, nextAt } }: { count: MistakeCount }) {
  if (examining) return <Loading text={t("puzzles.examining")} />;
  const mayReview = club.value.engineHelp || session.value.host;
  const text = sentences(
    !!nextAt && t("puzzles.later", { count: later, days: daysUntil(nextAt) }),
    mayReview ? t("puzzles.howMistakesCome") : t("puzzles.reviewsAreOff"),
  );
  return (
    <Notice page icon="check" title={t("puzzles.noMistakes")} text={text}>
      <LinkButton variant="primary" href="puzzles">
        {t("puzzles.solveOthers")}
      </LinkButton>
      {mayReview && <LinkButton href="games">{t("common.myGames")}</LinkButton>}
    </Notice>
  );
}
