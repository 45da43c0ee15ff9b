import { useEffect, useRef, useState } from "preact/hooks";
import { createRoom } from "../api/rooms";
import type { Variant } from "../api/types";
import { preference } from "../app/preferences";
import { levelNames } from "../game/words";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { clockPresets } from "./clocks";
import { defaultForm, type GameForm, type Opponent, roomOptions } from "./form";

const lastChoices = {
  friend: preference<Partial<GameForm>>("friendGame", {}),
  computer: preference<Partial<GameForm>>("computerGame", { color: "white" }),
};

const levels = levelNames.map((label, i) => ({ value: i + 1, label }));
const clocks = [
  { value: "untimed", label: "Untimed" },
  ...clockPresets.map((preset) => ({ value: preset, label: preset })),
  { value: "custom", label: "Custom" },
];
const colors = [
  { value: "white", label: "White" },
  { value: "random", label: "Random" },
  { value: "black", label: "Black" },
] as const;
const variants = [
  { value: "standard", label: "Standard" },
  { value: "chess960", label: "Chess960" },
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
    <Dialog title={opponent === "friend" ? "Play a friend" : "Play the computer"} onClose={onClose}>
      <form class="stack new-game" onSubmit={start.run}>
        {opponent === "computer" && (
          <Choice
            label="Level"
            options={levels}
            columns={4}
            value={form.depth ? 0 : form.level}
            onChange={(level) => setForm({ ...form, level, depth: "" })}
          />
        )}
        <div class="stack new-game-clock">
          <Choice label="Clock: minutes + seconds a move" options={clocks} columns={4} {...field("clock")} />
          {form.clock === "custom" && (
            <div ref={customClock} class="custom-clock">
              <TextField label="Your minutes" required {...minutesField} {...field("minutes")} />
              <TextField
                label="Opponent’s minutes"
                placeholder="Same"
                {...minutesField}
                {...field("opponentMinutes")}
              />
              <TextField
                label="Seconds a move"
                type="number"
                min={0}
                max={3600}
                step="any"
                {...field("increment")}
              />
            </div>
          )}
        </div>
        <Choice label="Your colour" options={colors} {...field("color")} />
        {opponent === "friend" && (
          <Checkbox
            label="Private: only people with the link can join"
            checked={form.private}
            onChange={set("private")}
          />
        )}
        <details open={!!(preset?.fen || preset?.name)}>
          <summary>More options</summary>
          <div class="stack">
            {opponent === "friend" && !form.private && (
              <TextField label="Room name" placeholder="Leave empty to get one" {...field("name")} />
            )}
            {opponent === "computer" && (
              <TextField
                label="Search depth"
                hint="From 1 to 30 half-moves, in place of a level. It makes no mistakes on purpose."
                type="number"
                min={1}
                max={30}
                {...field("depth")}
              />
            )}
            <Choice label="Rules" options={variants} {...field("variant")} />
            <TextField
              label="Starting position (FEN)"
              placeholder="The usual start"
              spellcheck={false}
              {...field("fen")}
            />
          </div>
        </details>
        <div class="dialog-footer stack">
          <ErrorLine text={start.error} />
          <Button type="submit" variant="primary" aria-busy={start.busy}>
            {opponent === "friend" ? "Create room" : "Start game"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
