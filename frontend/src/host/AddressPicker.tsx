import { useState } from "preact/hooks";
import { WordedError } from "../api/client";
import { refreshClub } from "../api/club";
import { config } from "../api/session";
import { homeAt } from "../share/address";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Choice, ErrorLine, TextField, useAction } from "../ui/forms";
import { t } from "../words/say";
import { useSettings } from "./Switches";

/** An address as someone would type it. */
export const shortAddress = (url: string) => url.replace(/^http:\/\/|\/$/g, "");

/** Chooses the address that every link, QR code and card gives. */
export function AddressPicker() {
  const settings = useSettings();
  const [typed, setTyped] = useState("");
  const choose = async (address: string) => {
    if (!(await settings.change({ address }))) return;
    setTyped("");
    await refreshClub().catch(() => {}); // The socket says the same.
  };
  const save = useAction(async () => {
    try {
      await choose(homeAt(typed.trim()));
    } catch {
      throw new WordedError(() => t("share.badAddress"));
    }
  });

  if (!settings.value) return <Failure of={settings} />;
  const { address, addresses, locked } = settings.value;
  if (locked.includes("address")) return <p>{t("host.addressLocked", { address: config.publicUrl })}</p>;
  const options = [
    { value: "", label: t("host.addressAutomatic") },
    ...addresses.map(({ url, interface: name }) => ({
      value: url,
      label: t("host.addressOn", { address: shortAddress(url), name }),
    })),
  ];
  if (!options.some(({ value }) => value === address))
    options.push({ value: address, label: shortAddress(address) });
  return (
    <>
      {options.length > 1 && (
        <Choice
          label={t("host.addressToUse")}
          columns={1}
          options={options}
          value={address}
          onChange={choose}
        />
      )}
      <form class="inline-form" onSubmit={save.run}>
        <TextField
          label={addresses.length > 0 ? t("host.anotherAddress") : t("share.thisComputersNetworkAddress")}
          placeholder="192.168.1.20"
          inputMode="url"
          autocapitalize="off"
          required
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">{t("share.save")}</Button>
      </form>
      <ErrorLine text={save.error || settings.refusal} />
      {addresses.length === 0 && <p class="hint">{t("share.addressHint")}</p>}
    </>
  );
}
