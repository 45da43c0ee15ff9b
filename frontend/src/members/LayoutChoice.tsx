import type { ClassPreview, ListDoubt, ListLayout } from "../api/wire";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/forms";
import { type PlainKey, t } from "../words/say";

const doubtKeys: Record<ListDoubt, PlainKey> = {
  whichColumns: "members.doubtColumns",
  surnameFirst: "members.doubtSurname",
  manyToALine: "members.doubtMany",
  unevenRows: "members.doubtUneven",
};

/** Says what was guessed about a list's columns, and lets the host put it right. */
export function LayoutChoice({
  preview,
  onChange,
}: {
  preview: ClassPreview;
  onChange(layout: ListLayout): void;
}) {
  const { layout, doubts } = preview;
  const { columns, eachCell } = layout;
  const tick = (column: number, on: boolean) =>
    onChange({ ...layout, columns: on ? [...columns, column] : columns.filter((other) => other !== column) });
  const offered = [...preview.columns.entries()].filter(([, { example }]) => example);
  return (
    <>
      {doubts.map((doubt) => (
        <p key={doubt} class="caution">
          {t(doubtKeys[doubt])}
        </p>
      ))}
      {offered.length > 1 && (
        <fieldset class="field">
          <legend>{t("members.columns")}</legend>
          <div class="row list-columns">
            {offered.map(([column, { heading, example }]) => (
              <Checkbox
                key={column}
                label={heading ? t("members.column", { heading, example }) : example}
                checked={columns.includes(column)}
                onChange={(on) => tick(column, on)}
              />
            ))}
          </div>
          {columns.length > 1 && (
            <div class="row spread">
              <Checkbox
                label={t("members.eachCell")}
                checked={eachCell}
                onChange={(on) => onChange({ columns: [...columns].sort((a, b) => a - b), eachCell: on })}
              />
              {!eachCell && (
                <Button
                  icon="repeat"
                  onClick={() => onChange({ ...layout, columns: [...columns].reverse() })}
                >
                  {t("members.swap")}
                </Button>
              )}
            </div>
          )}
        </fieldset>
      )}
    </>
  );
}
