import { useState } from "preact/hooks";
import type { TournamentSettings } from "../../api/wire";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ErrorLine, useAction } from "../../ui/forms";
import { t } from "../../words/say";
import type { Shown } from "../connection";
import { ClockField, LengthField, MoreOptions, NameField } from "./fields";

export function SettingsDialog({ tournament, connection, onClose }: Shown & { onClose(): void }) {
  // Only what was touched is sent, so that another organiser's changes stand.
  const [changes, setChanges] = useState<Partial<TournamentSettings>>({});
  const fields = {
    settings: { ...tournament.settings, ...changes },
    started: tournament.status !== "open",
    onChange: (change: object) => setChanges({ ...changes, ...change }),
  };
  const save = useAction(async () => {
    const untimed = "clock" in changes && !changes.clock;
    await connection.change("PATCH", "", untimed ? { ...changes, clock: null } : changes);
    onClose();
  });
  return (
    <Dialog title={t("tournament.settings")} onClose={onClose}>
      <form class="stack" onSubmit={save.run}>
        <NameField {...fields} />
        <LengthField {...fields} />
        <ClockField {...fields} />
        <MoreOptions {...fields} />
        <div class="dialog-footer stack">
          <ErrorLine text={save.error} />
          <Button type="submit" variant="primary" aria-busy={save.busy}>
            {t("tournament.save")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
