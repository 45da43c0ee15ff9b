import { assets } from "../app/assets";
import { addWords, t } from "./say";

/** A refusal waits for its sentence, so a request that hangs must be given up. */
const patienceMs = 10_000;

const loads = new Map<string, Promise<void>>();

/** The first of the browser's languages that has a catalogue: "es-MX" gets Spanish. */
function chosenLanguage(): string {
  const wanted = navigator.languages.flatMap((tag) => [tag, new Intl.Locale(tag).language]);
  return wanted.find((tag) => assets().words.languages.includes(tag)) ?? "en";
}

async function fetchWords(part: string) {
  const { parts, version } = assets().words;
  if (!parts.includes(part)) return;
  const language = chosenLanguage();
  const response = await fetch(`assets/words-${language}-${part}-${version}.json`, {
    signal: AbortSignal.timeout(patienceMs),
  });
  if (!response.ok) throw new Error(`the words of ${part}: status ${response.status}`);
  addWords(language, await response.json());
  if (part !== "main") return;
  Object.assign(document.documentElement, { lang: language, dir: t("language.direction") });
  document.title = t("app.chessroom");
}

/** Fetches, once, the sentences of "main", of a feature or of "server". After a failure it tries afresh. */
export function loadWords(part: string): Promise<void> {
  const load = loads.get(part) ?? fetchWords(part);
  loads.set(part, load);
  load.catch(() => loads.delete(part));
  return load;
}

/** Readies serverText. If that fails, the server's own English is still there to show. */
export const loadServerWords = () => loadWords("server").catch(() => {});
