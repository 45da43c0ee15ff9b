import { useId } from "preact/hooks";
import { t } from "../words/say";

/** By the names that the server takes, each with the writing that it is for. */
const encodings = {
  "UTF-8": "unicode",
  "UTF-16LE": "unicode",
  "UTF-16BE": "unicode",
  "Windows-1252": "western",
  Macintosh: "western",
  "Windows-1250": "central",
  "ISO-8859-2": "central",
  "Windows-1251": "cyrillic",
  "KOI8-R": "cyrillic",
  "KOI8-U": "cyrillic",
  IBM866: "cyrillic",
  "Windows-1253": "greek",
  "Windows-1254": "turkish",
  "Windows-1255": "hebrew",
  "Windows-1256": "arabic",
  "Windows-1257": "baltic",
  "Windows-1258": "vietnamese",
  "Windows-874": "thai",
  GBK: "simplified",
  Big5: "traditional",
  Shift_JIS: "japanese",
  "EUC-JP": "japanese",
  "EUC-KR": "korean",
};

/** The person's choice of how a file's bytes become letters. "" is the server's usual reading. */
export function EncodingMenu({ value, onChange }: { value: string; onChange(encoding: string): void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{t("import.encoding")}</label>
      <select id={id} class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{t("import.usualEncoding")}</option>
        {Object.entries(encodings).map(([name, script]) => (
          <option key={name} value={name}>
            {t("import.encodingName", { script, name })}
          </option>
        ))}
      </select>
    </div>
  );
}
