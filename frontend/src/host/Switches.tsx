import { club } from "../api/club";
import type { ChatMode, HostSettings, SettingsChange } from "../api/wire";
import { Failure } from "../ui/Failure";
import { Choice, ErrorLine } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { t } from "../words/say";
import { Switch } from "./Switch";
import { useEdited } from "./useEdited";

/** The settings, which follow another host's changes too. */
export const useSettings = () => useEdited<HostSettings, SettingsChange>("host/settings", [club.value]);

const chatModes: ChatMode[] = ["free", "phrases", "off"];

export function Switches() {
  const settings = useSettings();
  const { value, change } = settings;
  const chatLocked = value?.locked.includes("chat");
  return (
    <section class="card stack host-switches" aria-label={t("host.switches")}>
      <h2>{t("host.switches")}</h2>
      <Failure of={settings} />
      {!value && !settings.error && <Loading />}
      {value && (
        <>
          <Switch
            label={t("host.engineHelp")}
            hint={value.engineHelp ? t("host.engineHelpOn") : t("host.engineHelpOff")}
            on={value.engineHelp}
            onChange={(engineHelp) => change({ engineHelp })}
          />
          <Switch
            label={t("host.membersOnly")}
            hint={value.membersOnly ? t("host.membersOnlyOn") : t("host.membersOnlyOff")}
            on={value.membersOnly}
            onChange={(membersOnly) => change({ membersOnly })}
          />
          <Switch
            label={t("host.publicRatings")}
            hint={value.publicRatings ? t("host.publicRatingsOn") : t("host.publicRatingsOff")}
            on={value.publicRatings}
            onChange={(publicRatings) => change({ publicRatings })}
          />
          <Switch
            label={t("host.bots")}
            hint={value.noBots ? t("host.botsOff") : t("host.botsOn")}
            on={!value.noBots}
            onChange={(on) => change({ noBots: !on })}
          />
          <fieldset class="host-chat-mode" disabled={chatLocked}>
            <Choice
              label={t("host.chat")}
              options={chatModes.map((mode) => ({ value: mode, label: t("host.chatMode", { mode }) }))}
              value={value.chat}
              onChange={(chat) => change({ chat })}
            />
            <p class="hint">
              {chatLocked ? t("host.chatLocked") : t("host.chatModeHint", { mode: value.chat })}
            </p>
          </fieldset>
        </>
      )}
      <ErrorLine text={settings.refusal} />
    </section>
  );
}
