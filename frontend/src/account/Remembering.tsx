import { useState } from "preact/hooks";
import { session } from "../api/session";
import type { Identity } from "../api/wire";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Checkbox, ErrorLine, useAction } from "../ui/forms";
import { bdi, rich, t } from "../words/say";
import { forget, remember, usePeople } from "./people";

/** The settings for whom this device remembers. */
export function Remembering() {
  const { player, host, limited } = session.value;
  const people = usePeople() ?? [];
  const [forgetting, setForgetting] = useState<Identity>();
  const own = people.find(({ id }) => id === player?.id);
  const others = people.filter((person) => person !== own);
  const toggle = useAction(() => (own ? forget(own.id) : remember()));
  return (
    <>
      {player && !host && !limited && (
        <Checkbox
          label={t("account.rememberMe")}
          checked={toggle.busy === !own}
          onChange={() => toggle.run()}
        />
      )}
      <ErrorLine text={toggle.error} />
      {others.length > 0 && (
        <div class="row">
          {others.map((person) => (
            <Button key={person.id} icon="close" onClick={() => setForgetting(person)}>
              <span>{rich("account.forgetThem", { name: person.name, bdi })}</span>
            </Button>
          ))}
        </div>
      )}
      {forgetting && (
        <Confirm
          title={t("account.forgetQuestion", { name: forgetting.name })}
          text={t("account.forgetWarning", { name: forgetting.name })}
          action={t("account.forget")}
          onConfirm={() => forget(forgetting.id).catch(toastError)}
          onClose={() => setForgetting(undefined)}
        />
      )}
    </>
  );
}
