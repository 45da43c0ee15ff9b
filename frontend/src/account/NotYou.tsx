import { useState } from "preact/hooks";
import { me, signOut } from "../api/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";
import { Leave } from "./Leave";
import { PeopleTiles } from "./PeopleTiles";
import { usePeople } from "./people";

function Others({ next }: { next?: string }) {
  return <PeopleTiles people={usePeople()?.filter(({ id }) => id !== me.value?.id) ?? []} next={next} />;
}

/** Makes way for the next person at a shared device, who starts at next, or else at home. */
export function NotYou({ next }: { next?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" class="link" onClick={() => setOpen(true)}>
        {t("account.notYou")}
      </Button>
      {open && (
        <Dialog title={t("account.changePlayer")} onClose={() => setOpen(false)}>
          <Leave anyway={t("account.newPlayer")} onLeave={() => signOut(next)}>
            <Others next={next} />
          </Leave>
        </Dialog>
      )}
    </>
  );
}
