import { useState } from "preact/hooks";
import { assets } from "../app/assets";
import { Dialog } from "../ui/Dialog";
import { Choice, ErrorLine } from "../ui/forms";
import { asBrowser, choice, choose } from "../words/choice";
import { t } from "../words/say";

/** Each is named in itself, for someone who cannot read the page as it is. */
const languageOptions = () =>
  assets().words.languages.map(({ tag, name }) => ({
    value: tag,
    label: (
      <bdi lang={tag} translate={false}>
        {name}
      </bdi>
    ),
  }));

export function LanguageDialog({ onClose }: { onClose(): void }) {
  const [awaited, setAwaited] = useState<string>();
  const [failed, setFailed] = useState(false);

  async function onChange(chosen: string) {
    setAwaited(chosen);
    setFailed(false);
    await choose(chosen).catch(() => setFailed(true));
    setAwaited((last) => (last === chosen ? undefined : last));
  }

  return (
    <Dialog title={t("language.label")} onClose={onClose}>
      <div class="languages">
        <Choice
          label={t("language.label")}
          options={[{ value: asBrowser, label: t("language.browsers") }, ...languageOptions()]}
          columns={2}
          value={awaited ?? choice()}
          onChange={onChange}
        />
      </div>
      <ErrorLine text={failed ? t("app.partFailedText") : ""} />
      <p class="hint">{t("language.modelMade")}</p>
    </Dialog>
  );
}
