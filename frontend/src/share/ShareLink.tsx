import { useState } from "preact/hooks";
import { WordedError } from "../api/client";
import { QrCode } from "../app/features";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { givenAddress, homeAt, mustAskForAddress } from "./address";

function AddressForm() {
  const [typed, setTyped] = useState("");
  const save = useAction(async () => {
    try {
      givenAddress.value = homeAt(typed.trim());
    } catch {
      throw new WordedError(() => t("share.badAddress"));
    }
  });
  return (
    <form class="address-form" onSubmit={save.run}>
      <div class="inline-form">
        <TextField
          label={t("share.thisComputersNetworkAddress")}
          placeholder="192.168.1.20"
          required
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">{t("share.save")}</Button>
      </div>
      <ErrorLine text={save.error} />
      {!save.error && <p class="hint">{t("share.addressHint")}</p>}
    </form>
  );
}

/** Goes with every link that may give the access code away. */
export function AccessCodeNote({ link }: { link: string }) {
  return /[#&]code=/.test(link) ? <p class="hint">{t("share.hasAccessCode")}</p> : null;
}

/** A link for another device: as a QR code, as text, and to copy. */
export function ShareLink({ link }: { link: string }) {
  const asking = mustAskForAddress() && !givenAddress.value;
  return (
    <div class="share">
      {asking ? (
        <AddressForm />
      ) : (
        <div class="qr">
          <QrCode text={link} label={t("share.qrCode")} />
        </div>
      )}
      <div class="inline-form">
        <input
          class="input"
          aria-label={t("share.link")}
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        {mustAskForAddress() && !asking && (
          <IconButton
            icon="edit"
            label={t("share.changeTheAddress")}
            onClick={() => {
              givenAddress.value = "";
            }}
          />
        )}
        <CopyButton variant="primary" label={t("share.copy")} text={link} />
      </div>
      <AccessCodeNote link={link} />
    </div>
  );
}
