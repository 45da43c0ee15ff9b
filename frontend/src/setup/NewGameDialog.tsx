import { useEffect, useRef, useState } from "preact/hooks";
import { createRoom } from "../api/rooms";
import { maxDepth, type Variant } from "../api/wire";
import { preference } from "../app/preferences";
import { colorName, levelOptions } from "../game/words";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { clockPresets } from "./clocks";
import { defaultForm, type GameForm, type Opponent, roomOptions } from "./form";

const lastChoices = {
  friend: preference<Partial<GameForm>>("friendGame", {}),
  computer: preference<Partial<GameForm>>("computerGame", { color: "white" }),
};

const clocks = () => [
  { value: "untimed", label: t("common.untimed") },
  ...clockPresets.map((preset) => ({ value: preset, label: preset })),
  { value: "custom", label: t("setup.custom") },
];
const colors = () =>
  [
    { value: "white", label: colorName("white") },
    { value: "random", label: t("setup.random") },
    { value: "black", label: colorName("black") },
  ] as const;
const variants = () =>
  [
    { value: "standard", label: t("setup.standard") },
    { value: "chess960", label: t("common.chess960") },
  ] as const;

const minutesField = { type: "number", inputMode: "decimal", min: 0.02, max: 1440, step: "any" } as const;

interface Props {
  opponent: Opponent;
  /** Fields to begin with, such as the position for "Play from here". */
  preset?: { fen?: string; variant?: Variant; color?: GameForm["color"]; name?: string };
  onClose(): void;
}

/** Sets up a game, creates its room and goes there. */
export function NewGameDialog({ opponent, preset, onClose }: Props) {
  const [form, setForm] = useState<GameForm>({ ...defaultForm, ...lastChoices[opponent].value, ...preset });
  const set =
    <K extends keyof GameForm>(key: K) =>
    (value: GameForm[K]) =>
      setForm((old) => ({ ...old, [key]: value }));
  const field = <K extends keyof GameForm>(key: K) => ({ value: form[key], onChange: set(key) });

  // On a short screen its fields would appear under the button.
  const customClock = useRef<HTMLDivElement>(null);
  useEffect(() => {
    customClock.current?.scrollIntoView({ block: "nearest" });
  }, [form.clock]);

  const start = useAction(async () => {
    if (!(await createRoom(roomOptions(form, opponent)))) return;
    const { color, clock, minutes, increment, level } = form;
    lastChoices[opponent].value = { color, clock, minutes, increment, level };
    onClose();
  });

  return (
    <Dialog
      title={opponent === "friend" ? t("common.playAFriend") : t("common.playTheComputer")}
      onClose={onClose}
    >
      <form class="stack new-game" onSubmit={start.run}>
        {opponent === "computer" && (
          <Choice
            label={t("setup.level")}
            options={levelOptions()}
            columns={4}
            value={form.depth ? 0 : form.level}
            onChange={(level) => setForm({ ...form, level, depth: "" })}
          />
        )}
        <div class="stack new-game-clock">
          <Choice label={t("setup.clock")} options={clocks()} columns={4} {...field("clock")} />
          {form.clock === "custom" && (
            <div ref={customClock} class="custom-clock">
              <TextField label={t("setup.yourMinutes")} required {...minutesField} {...field("minutes")} />
              <TextField
                label={t("setup.opponentsMinutes")}
                placeholder={t("setup.same")}
                {...minutesField}
                {...field("opponentMinutes")}
              />
              <TextField
                label={t("setup.secondsAMove")}
                type="number"
                min={0}
                max={3600}
                step="any"
                {...field("increment")}
              />
            </div>
          )}
        </div>
        <Choice label={t("setup.yourColour")} options={colors()} {...field("color")} />
        {opponent === "friend" && (
          <Checkbox label={t("setup.listed")} checked={form.listed} onChange={set("listed")} />
        )}
        <details open={!!(preset?.fen || preset?.name)}>
          <summary>{t("setup.moreOptions")}</summary>
          <div class="stack">
            {opponent === "friend" && (
              <TextField
                label={t("common.roomName")}
                placeholder={t("setup.namePlaceholder")}
                hint={t("setup.nameHint")}
                {...field("name")}
              />
            )}
            {opponent === "computer" && (
              <TextField
                label={t("setup.searchDepth")}
                hint={t("setup.depthHint", { maxDepth })}
                type="number"
                min={1}
                max={maxDepth}
                {...field("depth")}
              />
            )}
            <Choice label={t("setup.rules")} options={variants()} {...field("variant")} />
            <TextField
              label={t("common.startingPositionFen")}
              placeholder={t("common.theUsualStart")}
              spellcheck={false}
              {...field("fen")}
            />
          </div>
        </details>
        <div class="dialog-footer stack">
          <ErrorLine text={start.error} />
          <Button type="submit" variant="primary" aria-busy={start.busy}>
            {opponent === "friend" ? t("setup.createRoom") : t("setup.startGame")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
