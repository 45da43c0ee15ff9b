import type { PracticeReport } from "../api/wire";
import { RatingGraph } from "../player/RatingGraph";
import { valueText } from "../player/words";
import { themeName } from "../puzzles/themes";
import { LinkButton } from "../ui/Button";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { Bar, Figures, Part } from "./parts";

export function PuzzlesPart({ report, own }: { report: PracticeReport; own: boolean }) {
  const link = own && <LinkButton href="puzzles">{t("progress.practise")}</LinkButton>;
  if (report.tried === 0) {
    return (
      <Part title={t("puzzles.title")} link={link}>
        <p class="muted">{t("progress.noPuzzles")}</p>
      </Part>
    );
  }
  return (
    <Part title={t("puzzles.title")} link={link}>
      <Figures
        figures={[
          [t("puzzles.rating"), valueText(report.rating)],
          [t("progress.solved"), numberText(report.solved)],
          [t("puzzles.stars"), numberText(report.stars)],
          [t("progress.bestStreak"), numberText(report.bestStreak)],
        ]}
      />
      <RatingGraph steps={report.curve} />
      <h3>{t("progress.byTheme")}</h3>
      <ul class="progress-themes">
        {report.themes.map(({ theme, tried, unaided }) => (
          <li key={theme}>
            <span>{themeName(theme)}</span>
            <span class="muted">{t("progress.share", { done: unaided, total: tried })}</span>
            <Bar done={unaided} total={tried} />
          </li>
        ))}
      </ul>
    </Part>
  );
}
