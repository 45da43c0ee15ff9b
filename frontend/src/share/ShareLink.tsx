import { useState } from "preact/hooks";
import { lazy } from "../app/lazy";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { givenAddress, homeAt, mustAskForAddress } from "./address";

const QrCode = lazy(async () => (await import("./QrCode")).default);

function AddressForm() {
  const [typed, setTyped] = useState("");
  const save = useAction(async () => {
    try {
      givenAddress.value = homeAt(typed.trim());
    } catch {
      throw new Error("That is not an address. It should look like 192.168.1.20.");
    }
  });
  return (
    <form class="address-form" onSubmit={save.run}>
      <div class="inline-form">
        <TextField
          label="This computer’s network address"
          placeholder="192.168.1.20"
          required
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">Save</Button>
      </div>
      <ErrorLine text={save.error} />
      {!save.error && <p class="hint">Other devices need it to reach you. It is in your network settings.</p>}
    </form>
  );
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
          <QrCode text={link} />
        </div>
      )}
      <div class="inline-form">
        <input
          class="input"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        {mustAskForAddress() && !asking && (
          <IconButton
            icon="edit"
            label="Change the address"
            onClick={() => {
              givenAddress.value = "";
            }}
          />
        )}
        <CopyButton variant="primary" label="Copy" text={link} />
      </div>
    </div>
  );
}
