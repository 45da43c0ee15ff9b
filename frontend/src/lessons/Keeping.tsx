import "./keeping.css";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { ensureSession, me } from "../api/session";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";
import { claimUnnamed, forgetUnnamed, unnamed } from "./progress";

const claiming = signal(false);

async function claim() {
  claiming.value = true;
  try {
    if (await ensureSession()) await claimUnnamed();
  } catch (error) {
    toastError(error);
  } finally {
    claiming.value = false;
  }
}

function StartAfresh() {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" onClick={() => setAsking(true)}>
        {t("lessons.startAfresh")}
      </Button>
      {asking && (
        <Dialog title={t("lessons.afreshQuestion")} onClose={() => setAsking(false)}>
          <p>{t("lessons.afreshText")}</p>
          <Button variant="danger" onClick={forgetUnnamed}>
            {t("lessons.startAfresh")}
          </Button>
        </Dialog>
      )}
    </>
  );
}

/**
 * Offers to keep what was solved under no name. Whoever signs in some other way is asked first,
 * since they may be the next child at the device.
 */
export function Keeping({ brief }: { brief?: boolean }) {
  const count = Object.keys(unnamed.value).length;
  if (count === 0) return null;
  const asking = !!me.value && !claiming.value;
  return (
    <div class="lesson-keeping">
      <p>{asking ? t("lessons.whoseStars", { count }) : t("lessons.onlyHere")}</p>
      <div class="row">
        <Button icon="user" aria-disabled={claiming.value} onClick={claim}>
          {asking ? t("lessons.mine") : t("lessons.keepStars")}
        </Button>
        {asking && <Button onClick={forgetUnnamed}>{t("lessons.notMine")}</Button>}
        {!me.value && !brief && <StartAfresh />}
      </div>
    </div>
  );
}
