// The fields of a tournament's settings, for setting one up and for changing it.

import { session } from "../../api/session";
import { maxTournamentRounds, type TournamentSettings } from "../../api/wire";
import { levelOptions, timeControlText } from "../../game/words";
import { clockPresets, presetClock } from "../../setup/clocks";
import { Checkbox, Choice, TextField } from "../../ui/forms";
import { waitText } from "../../words/format";
import { t } from "../../words/say";
import { Select } from "../parts";
import { minuteMs, pairsFreely } from "../state";

interface Props {
  settings: TournamentSettings;
  /** Whether the first round has begun, which fixes some of them. */
  started?: boolean;
  onChange(change: Partial<TournamentSettings>): void;
}

/** Times to choose from, with the present one among them even if a program has set it. */
function times(minutes: number[], presentMs = 0) {
  const all = new Set([...minutes.map((count) => count * minuteMs), presentMs]);
  return [...all]
    .filter(Boolean)
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: waitText(value) }));
}

export function NameField({ settings, onChange }: Props) {
  return (
    <TextField
      label={t("tournament.name")}
      required
      value={settings.name}
      onChange={(name) => onChange({ name })}
    />
  );
}

export function ClockField({ settings, onChange }: Props) {
  const clocks = [undefined, ...clockPresets.map(presetClock), settings.clock];
  const byText = new Map(clocks.map((clock) => [timeControlText(clock), clock]));
  return (
    <Choice
      label={t("setup.clock")}
      columns={4}
      options={[...byText.keys()].map((text) => ({ value: text, label: text }))}
      value={timeControlText(settings.clock)}
      onChange={(text) => onChange({ clock: byText.get(text) })}
    />
  );
}

/** How long it lasts, which each format measures in its own way. */
export function LengthField({ settings, started, onChange }: Props) {
  const { format, rounds, durationMs = 0, double = false } = settings;
  if (pairsFreely(format)) {
    return (
      <TextField
        label={t("tournament.roundsField")}
        hint={format === "ladder" ? t("tournament.ladderRoundsHint") : undefined}
        type="number"
        inputMode="numeric"
        required={format === "swiss"}
        min={1}
        max={maxTournamentRounds}
        value={String(rounds || "")}
        onChange={(typed) => onChange({ rounds: Number(typed) })}
      />
    );
  }
  if (format === "arena") {
    return (
      <Select
        label={t("tournament.duration")}
        options={times([10, 15, 20, 30, 45, 60, 90, 120, 180], durationMs)}
        value={durationMs}
        onChange={(durationMs) => onChange({ durationMs })}
      />
    );
  }
  if (started) return null;
  return (
    <Checkbox label={t("tournament.twice")} checked={double} onChange={(double) => onChange({ double })} />
  );
}

type Switch = "overTheBoard" | "rated" | "streaks" | "listed" | "closed";

/** All that most organisers never need. */
export function MoreOptions({ settings, started, onChange }: Props) {
  const { noShowMs = 0, pauseMs = 0, computerLevel = 0 } = settings;
  const isArena = settings.format === "arena";
  const tick = (name: Switch, label: string) => (
    <Checkbox label={label} checked={!!settings[name]} onChange={(on) => onChange({ [name]: on })} />
  );
  return (
    <details>
      <summary>{t("setup.moreOptions")}</summary>
      <div class="stack">
        {!isArena && (
          <Select
            label={t("tournament.nextRoundStarts")}
            options={[
              { value: 0, label: t("tournament.byHand") },
              ...times([0.5, 1, 2, 5, 10], pauseMs).map(({ value, label }) => ({
                value,
                label: t("tournament.afterPause", { wait: label }),
              })),
            ]}
            value={pauseMs}
            onChange={(pauseMs) => onChange({ pauseMs })}
          />
        )}
        <Select
          label={t("tournament.firstMoveTime")}
          options={[
            ...(noShowMs ? [] : [{ value: 0, label: t("tournament.usualFirstMoveTime", { isArena }) }]),
            ...times([0.5, 1, 2, 5, 10, 15, 30], noShowMs),
          ]}
          value={noShowMs}
          onChange={(noShowMs) => onChange({ noShowMs })}
        />
        <Select
          label={t("tournament.oddPlayer")}
          options={[
            { value: 0, label: t("tournament.sitsOut") },
            ...levelOptions().map(({ value, label }) => ({
              value,
              label: t("tournament.playsComputer", { level: label }),
            })),
          ]}
          value={computerLevel}
          onChange={(computerLevel) => onChange({ computerLevel })}
        />
        <div>
          {!isArena && tick("overTheBoard", t("tournament.allOnRealBoards"))}
          {isArena && !started && tick("streaks", t("tournament.streaks"))}
          {session.value.host && !started && tick("rated", t("tournament.countsForRatings"))}
          {tick("listed", t("tournament.listed"))}
          {tick("closed", t("tournament.closed"))}
        </div>
      </div>
    </details>
  );
}
