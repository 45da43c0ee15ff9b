import { useId } from "preact/hooks";
import { assets } from "../app/assets";
import { factsText } from "../words/format";
import { t } from "../words/say";

/** The person's choice of the language that a PGN's moves are in, as its letters. "" is English. */
export function LettersMenu({ value, onChange }: { value: string; onChange(letters: string): void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{t("import.letters")}</label>
      <select id={id} class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {assets().words.languages.map(({ tag, name, pieceLetters }) => (
          <option key={tag} value={tag === "en" ? "" : pieceLetters} lang={tag} translate={false}>
            {factsText(name, pieceLetters)}
          </option>
        ))}
      </select>
    </div>
  );
}
