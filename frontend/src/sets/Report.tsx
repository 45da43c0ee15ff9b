import type { SetFault, SetIntake } from "../api/wire";
import { classes } from "../ui/Button";
import { sentences } from "../words/format";
import { serverText, t } from "../words/say";

function placeOf({ game, line = 0 }: SetFault): string {
  if (!game) return t("sets.row", { line });
  return line ? t("sets.gameAndLine", { game, line }) : t("sets.game", { game });
}

/** How many puzzles were added, and each row or game that was left out. */
export function Report({ intake: { added, repeated, faults } }: { intake: SetIntake }) {
  return (
    <div class={classes("set-report", faults.length > 0 && "faulty")} role="status">
      <p>
        {sentences(
          t("sets.added", { count: added }),
          repeated > 0 && t("sets.repeated", { count: repeated }),
          faults.length > 0 && t("sets.leftOut", { count: faults.length }),
        )}
      </p>
      {faults.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A long list scrolls, also by keyboard.
        <ul tabIndex={0}>
          {faults.map((fault) => (
            <li key={fault.game ?? fault.line}>
              <strong>{placeOf(fault)}</strong> {serverText(fault) ?? fault.message}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
