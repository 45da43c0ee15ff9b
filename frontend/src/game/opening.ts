import { useLoad } from "../api/useLoad";
import type { Opening } from "../api/wire";
import { factsText } from "../words/format";
import { loadWords } from "../words/load";
import { language } from "../words/locale";
import { textIfAny } from "../words/say";

/** The key of an opening's family: "King's Gambit Accepted: Muzio Gambit" has opening.kingsGambitAccepted. */
export function familyKey(name: string): string {
  const letters = name
    .replace(/[:,].*/, "")
    .normalize("NFD")
    .replace(/[^a-z]/gi, "");
  return `opening.${letters.charAt(0).toLowerCase()}${letters.slice(1)}`;
}

/** An opening's code and name. Only English has the names of the variations. */
export function useOpeningText(opening: Opening | null | undefined): string | undefined {
  const translated = !!opening && language.value !== "en";
  const { done } = useLoad(async () => (translated ? loadWords("opening") : undefined), [translated]);
  if (!opening || (translated && !done)) return undefined;
  return factsText(opening.eco, (translated && textIfAny(familyKey(opening.name))) || opening.name);
}
