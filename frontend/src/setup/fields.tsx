// The groups of fields of the new-game dialog.

import { useEffect, useRef } from "preact/hooks";
import { maxDepth, maxLevel } from "../api/wire";
import { colorName, levelOptions } from "../game/words";
import { Choice, TextField } from "../ui/forms";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { clockPresets } from "./clocks";
import { type GameForm, hasUsualStart, type Opponent } from "./form";

export interface FieldsProps {
  opponent: Opponent;
  form: GameForm;
  change(fields: Partial<GameForm>): void;
}

export function fieldOf<K extends keyof GameForm>({ form, change }: FieldsProps, key: K) {
  return { value: form[key], onChange: (value: GameForm[K]) => change({ [key]: value }) };
}

/** A ladder from the weakest down to the strongest, with a bar that grows. */
export function Strength({ form, change }: FieldsProps) {
  const levels = levelOptions().map(({ value, label }) => ({
    value,
    label: (
      <>
        <span class="rung" data-number={numberText(value)} aria-hidden="true" />
        {label}
        <span class="strength" style={{ "--part": String(value / maxLevel) }} />
      </>
    ),
  }));
  return (
    <div class="ladder">
      <Choice
        label={t("setup.level")}
        options={levels}
        value={form.depth ? 0 : form.level}
        onChange={(level) => change({ level, depth: "" })}
      />
    </div>
  );
}

const minutesField = { type: "number", inputMode: "decimal", min: 0.02, max: 1440, step: "any" } as const;

function CustomClock(props: FieldsProps) {
  const shared = props.opponent === "device";
  // On a short screen its fields would appear under the button.
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={element} class="custom-clock">
      <TextField
        label={shared ? t("setup.minutesOf", { color: "white" }) : t("setup.yourMinutes")}
        required
        {...minutesField}
        {...fieldOf(props, "minutes")}
      />
      <TextField
        label={shared ? t("setup.minutesOf", { color: "black" }) : t("setup.opponentsMinutes")}
        placeholder={t("setup.same")}
        {...minutesField}
        {...fieldOf(props, "opponentMinutes")}
      />
      <TextField
        label={t("setup.secondsAMove")}
        type="number"
        min={0}
        max={3600}
        step="any"
        {...fieldOf(props, "increment")}
      />
    </div>
  );
}

export function Clock(props: FieldsProps) {
  const clocks = [
    { value: "untimed", label: t("common.untimed") },
    ...clockPresets.map((preset) => ({ value: preset, label: preset })),
    { value: "custom", label: t("setup.custom") },
  ];
  return (
    <div class="stack new-game-clock">
      <Choice label={t("setup.clock")} options={clocks} columns={4} {...fieldOf(props, "clock")} />
      {props.form.clock === "custom" && <CustomClock {...props} />}
    </div>
  );
}

const dayPresets = [1, 2, 3, 4, 5, 7, 10, 14];

export function Days(props: FieldsProps) {
  const options = dayPresets.map((days) => ({ value: days, label: t("setup.days", { days }) }));
  return (
    <div class="stack new-game-clock">
      <Choice label={t("setup.timeForEachMove")} options={options} columns={4} {...fieldOf(props, "days")} />
      <p class="hint">{t("setup.daysHint")}</p>
    </div>
  );
}

export function Colour(props: FieldsProps) {
  const options = [
    { value: "white", label: colorName("white") },
    { value: "random", label: t("setup.random") },
    { value: "black", label: colorName("black") },
  ] as const;
  return <Choice label={t("setup.yourColour")} options={options} {...fieldOf(props, "color")} />;
}

export function Odds(props: FieldsProps) {
  const { form, opponent } = props;
  if (!hasUsualStart(form)) return null;
  const pieces = (["none", "queen", "rook", "knight"] as const).map((odds) => ({
    value: odds,
    label: t("setup.odds", { odds }),
  }));
  const givers = (["creator", "opponent"] as const).map((giver) => ({
    value: giver,
    label: giver === "creator" ? t("setup.creatorGives", { opponent }) : t("setup.otherGives", { opponent }),
  }));
  return (
    <div class="stack">
      <Choice label={t("setup.giveOdds")} options={pieces} {...fieldOf(props, "odds")} />
      {form.odds !== "none" && (
        <Choice label={t("setup.whoGives")} options={givers} {...fieldOf(props, "giver")} />
      )}
    </div>
  );
}

export function Depth(props: FieldsProps) {
  return (
    <TextField
      label={t("setup.searchDepth")}
      hint={t("setup.depthHint", { maxDepth })}
      type="number"
      min={1}
      max={maxDepth}
      {...fieldOf(props, "depth")}
    />
  );
}

export function Start(props: FieldsProps) {
  const variants = [
    { value: "standard", label: t("setup.standard") },
    { value: "chess960", label: t("common.chess960") },
  ] as const;
  return (
    <>
      <Choice label={t("setup.rules")} options={variants} {...fieldOf(props, "variant")} />
      <TextField
        label={t("common.startingPositionFen")}
        placeholder={t("common.theUsualStart")}
        spellcheck={false}
        {...fieldOf(props, "fen")}
      />
    </>
  );
}
