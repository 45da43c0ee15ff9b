import { useState } from "preact/hooks";
import type { SetDifficulty, Theme } from "../api/wire";
import { allThemes, themeName } from "../puzzles/themes";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, useAction } from "../ui/forms";
import { listText, numberText } from "../words/format";
import { withoutIsolates } from "../words/isolates";
import { t } from "../words/say";
import { addPuzzles } from "./api";
import type { SourceProps } from "./Sources";

const difficulties: SetDifficulty[] = ["easy", "medium", "hard"];
const counts = [5, 10, 20, 50];
const mostNamed = 2;

export function ThemesDialog({ id, onAdded, onClose }: SourceProps) {
  const [themes, setThemes] = useState<Theme[]>([]);
  const [difficulty, setDifficulty] = useState<SetDifficulty>("easy");
  const [count, setCount] = useState(10);
  const name =
    themes.length && themes.length <= mostNamed
      ? withoutIsolates(listText(themes.map(themeName)))
      : t("sets.mixed");
  const { run, busy, error } = useAction(async () =>
    onAdded(await addPuzzles(id ? { id } : { name }, "themes", { themes, difficulty, count })),
  );
  return (
    <Dialog title={t("sets.byTheme")} onClose={onClose}>
      <form class="stack" onSubmit={run}>
        <fieldset class="field">
          <legend>{t("sets.themes")}</legend>
          <div class="set-themes">
            {allThemes.map((theme) => (
              <Checkbox
                key={theme}
                label={themeName(theme)}
                checked={themes.includes(theme)}
                onChange={(on) =>
                  setThemes(on ? [...themes, theme] : themes.filter((other) => other !== theme))
                }
              />
            ))}
          </div>
        </fieldset>
        <Choice
          label={t("sets.howHard")}
          options={difficulties.map((value) => ({
            value,
            label: t("sets.difficulty", { difficulty: value }),
          }))}
          value={difficulty}
          onChange={(value) => setDifficulty(value)}
        />
        <Choice
          label={t("sets.howMany")}
          options={counts.map((value) => ({ value, label: numberText(value) }))}
          value={count}
          onChange={(value) => setCount(value)}
        />
        <ErrorLine text={error} />
        <Button type="submit" variant="primary" aria-disabled={busy}>
          {id ? t("sets.addToSet") : t("sets.make")}
        </Button>
      </form>
    </Dialog>
  );
}
