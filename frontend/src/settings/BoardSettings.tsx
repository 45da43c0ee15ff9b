import "./settings.css";
import { withFigurines } from "../board/figurines";
import { type MoveStyle, moveStyle, moveText } from "../board/notation";
import { alwaysQueen, boardColours, confirmMoves, preferredStyle, wheelSteps } from "../board/settings";
import { bound, Checkbox, Choice } from "../ui/forms";
import { t } from "../words/say";

const colours = () =>
  (["green", "brown", "blue", "grey"] as const).map((colour) => ({
    value: colour,
    label: (
      <>
        <span class="swatch" data-board={colour} />
        {t("settings.colour", { colour })}
      </>
    ),
  }));

const styles = () =>
  (["letters", "symbols"] as const).map((style) => ({
    value: style,
    label: withFigurines(t("settings.moveStyleName", { style, move: moveText("Nf3", style) })),
  }));

function Switch({ label, setting }: { label: string; setting: { value: boolean } }) {
  return <Checkbox label={label} checked={setting.value} onChange={bound(setting).onChange} />;
}

export function BoardSettings() {
  return (
    <>
      <Choice label={t("settings.boardColours")} options={colours()} {...bound(boardColours)} />
      <Choice<MoveStyle>
        label={t("settings.moveStyle")}
        options={styles()}
        {...bound(preferredStyle)}
        value={moveStyle()}
      />
      <div>
        <Switch label={t("settings.confirmMoves")} setting={confirmMoves} />
        <Switch label={t("settings.alwaysQueen")} setting={alwaysQueen} />
        <Switch label={t("settings.wheelSteps")} setting={wheelSteps} />
      </div>
    </>
  );
}
