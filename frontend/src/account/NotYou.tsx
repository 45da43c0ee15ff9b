import { useState } from "preact/hooks";
import { me, signOut } from "../api/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";
import { Leave } from "./Leave";
import { PeopleTiles } from "./PeopleTiles";
import { usePeople } from "./people";

function Others() {
  return <PeopleTiles people={usePeople()?.filter(({ id }) => id !== me.value?.id) ?? []} />;
}

/** Makes way for the next person at a shared device. */
export function NotYou() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" class="link" onClick={() => setOpen(true)}>
        {t("account.notYou")}
      </Button>
      {open && (
        <Dialog title={t("account.changePlayer")} onClose={() => setOpen(false)}>
          <Leave anyway={t("account.newPlayer")} onLeave={signOut}>
            <Others />
          </Leave>
        </Dialog>
      )}
    </>
  );
}
