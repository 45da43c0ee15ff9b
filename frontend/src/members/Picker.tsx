import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";

interface PickerProps {
  title: string;
  text: string;
  people: { id: string; name: string }[];
  ticked?: string[];
  action(count: number): string;
  onPick(ids: string[]): Promise<unknown>;
  onClose(): void;
}

/** Asks which members something is for. */
export function Picker({ title, text, people, ticked = [], action, onPick, onClose }: PickerProps) {
  const [chosen, setChosen] = useState(new Set(ticked));
  const everyone = people.map(({ id }) => id);
  const ids = everyone.filter((id) => chosen.has(id));
  const pick = useAction(() => onPick(ids).then(onClose));
  const tick = (id: string, on: boolean) =>
    setChosen(new Set(on ? [...ids, id] : ids.filter((other) => other !== id)));
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div>
        <Checkbox
          label={t("members.everyone")}
          checked={ids.length === people.length}
          onChange={(on) => setChosen(new Set(on ? everyone : []))}
        />
        <div class="tick-list">
          {people.map(({ id, name }) => (
            <Checkbox key={id} label={name} checked={chosen.has(id)} onChange={(on) => tick(id, on)} />
          ))}
        </div>
      </div>
      <ErrorLine text={pick.error} />
      <Button variant="primary" aria-disabled={ids.length === 0} aria-busy={pick.busy} onClick={pick.run}>
        {action(ids.length)}
      </Button>
    </Dialog>
  );
}
