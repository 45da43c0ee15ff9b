import "./setup.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { request } from "../api/client";
import { club } from "../api/club";
import { createRoom } from "../api/rooms";
import { config, me, signIn } from "../api/session";
import type { RememberedPeople, Variant } from "../api/wire";
import { personal } from "../app/personal";
import { preference } from "../app/preferences";
import { timeControlText } from "../game/words";
import { LayoutChoice } from "../room/LayoutChoice";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { factsText } from "../words/format";
import { t } from "../words/say";
import { Clock, Colour, Days, Depth, type FieldsProps, fieldOf, Odds, Start, Strength } from "./fields";
import { clockOf, defaultForm, type GameForm, type Opponent, roomOptions } from "./form";

const lastChoices = {
  friend: preference<Partial<GameForm>>("friendGame", {}),
  computer: preference<Partial<GameForm>>("computerGame", { color: "white" }),
  device: personal<Partial<GameForm>>("deviceGame", {}),
};

function More({ open, chosen, children }: { open: boolean; chosen?: string; children: ComponentChildren }) {
  return (
    <details open={open}>
      <summary>
        <span>{t("setup.moreOptions")}</span> {chosen && <span class="hint">{chosen}</span>}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

type Props = FieldsProps & { unfolded: boolean };

function FriendFields(props: Props) {
  const { form, change } = props;
  const paces = [
    { value: "live", label: t("setup.playNow") },
    { value: "daily", label: t("setup.aMoveADay") },
  ] as const;
  return (
    <>
      <Choice label={t("setup.when")} options={paces} {...fieldOf(props, "pace")} />
      {form.pace === "daily" ? <Days {...props} /> : <Clock {...props} />}
      <Colour {...props} />
      <Odds {...props} />
      <Checkbox label={t("setup.listed")} checked={form.listed} onChange={(listed) => change({ listed })} />
      <More open={props.unfolded}>
        <TextField
          label={t("common.roomName")}
          placeholder={t("setup.namePlaceholder")}
          hint={t("setup.nameHint")}
          {...fieldOf(props, "name")}
        />
        <Start {...props} />
      </More>
    </>
  );
}

/** What was chosen last time is folded away too, so the fold says what it holds. */
function ComputerFields(props: Props) {
  const { color } = props.form;
  const chosen = factsText(t("setup.chosenColour", { color }), timeControlText(clockOf(props.form)));
  return (
    <>
      <Strength {...props} />
      <More open={props.unfolded} chosen={chosen}>
        <Colour {...props} />
        <Odds {...props} />
        <Clock {...props} />
        <Depth {...props} />
        <Start {...props} />
      </More>
    </>
  );
}

function DeviceFields(props: Props) {
  return (
    <>
      <div class="two-names">
        {(["white", "black"] as const).map((color) => (
          <TextField key={color} label={t("setup.whoPlays", { color })} required {...fieldOf(props, color)} />
        ))}
      </div>
      <LayoutChoice />
      <Odds {...props} />
      <More open={props.unfolded} chosen={timeControlText(clockOf(props.form))}>
        <Clock {...props} />
        <Start {...props} />
      </More>
    </>
  );
}

const kinds = () => ({
  friend: { Fields: FriendFields, title: t("common.playAFriend"), action: t("setup.createRoom") },
  computer: { Fields: ComputerFields, title: t("common.playTheComputer"), action: t("setup.startGame") },
  device: { Fields: DeviceFields, title: t("common.onThisDevice"), action: t("setup.startGame") },
});

/** Two who have just typed their names are not asked for a third, unless one of them may be known here. */
async function signInAs(name: string) {
  if (me.peek() || config.accessCode || club.peek().hosted) return;
  const { people } = await request<RememberedPeople>("people");
  // If it is refused, the usual dialog asks, and says why.
  if (people.length === 0) await signIn({ name }).catch(() => {});
}

interface DialogProps {
  opponent: Opponent;
  /** Fields to begin with, such as the position for "Play from here". */
  preset?: { fen?: string; variant?: Variant; color?: GameForm["color"]; name?: string };
  onClose(): void;
}

/** Sets up a game, creates its room and goes there. */
export function NewGameDialog({ opponent, preset, onClose }: DialogProps) {
  const [form, setForm] = useState<GameForm>({
    ...defaultForm,
    white: me.value?.name ?? "",
    giver: opponent === "computer" ? "opponent" : "creator",
    ...lastChoices[opponent].value,
    ...preset,
  });
  const start = useAction(async () => {
    if (opponent === "device") await signInAs(form.white);
    if (!(await createRoom(roomOptions(form, opponent, me.peek()?.name)))) return;
    const { color, pace, days, clock, minutes, increment, level, black } = form;
    lastChoices[opponent].value = { color, pace, days, clock, minutes, increment, level, black };
    onClose();
  });

  const { Fields, title, action } = kinds()[opponent];
  return (
    <Dialog title={title} onClose={onClose}>
      <form class={`stack new-game against-${opponent}`} onSubmit={start.run}>
        <Fields
          opponent={opponent}
          form={form}
          change={(fields) => setForm((old) => ({ ...old, ...fields }))}
          unfolded={!!(preset?.fen || preset?.name)}
        />
        <div class="dialog-footer stack">
          <ErrorLine text={start.error} />
          <Button type="submit" variant="primary" aria-busy={start.busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
