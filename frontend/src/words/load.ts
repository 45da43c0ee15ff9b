import { assets } from "../app/assets";
import { language } from "./locale";
import { addWords } from "./say";

/** A refusal waits for its sentence, so a request that hangs must be given up. */
const patienceMs = 10_000;

const loads = new Map<string, Promise<void>>();

/** The parts that the page has had, and so needs in any language that it turns to. */
const inUse = new Set<string>();

async function fetchWords(tag: string, part: string) {
  const { parts, version } = assets().words;
  if (!parts.includes(part)) return;
  const response = await fetch(`assets/words-${tag}-${part}-${version}.json`, {
    signal: AbortSignal.timeout(patienceMs),
  });
  if (!response.ok) throw new Error(`the words of ${part}: status ${response.status}`);
  addWords(tag, await response.json());
}

/** After a failure it tries afresh. */
function fetchOnce(tag: string, part: string): Promise<void> {
  const name = `${tag}-${part}`;
  const load = loads.get(name) ?? fetchWords(tag, part);
  loads.set(name, load);
  load.catch(() => loads.delete(name));
  return load;
}

/** Readies the sentences of "main", of a feature, of "opening" or of "server". */
export async function loadWords(part: string): Promise<void> {
  const tag = language.peek();
  await fetchOnce(tag, part);
  if (tag !== language.peek()) return loadWords(part);
  inUse.add(part);
}

/** Readies serverText. If that fails, the server's own English is still there to show. */
export const loadServerWords = () => loadWords("server").catch(() => {});

let switches = 0;

/** Turns the page to a language once all its words are there. It reports false if a later call overtook it. */
export async function switchLanguage(tag: string): Promise<boolean> {
  const turn = ++switches;
  for (const part of inUse) await fetchOnce(tag, part);
  if (turn !== switches) return false;
  const dir = assets().words.languages.find((offered) => offered.tag === tag)?.direction;
  Object.assign(document.documentElement, { lang: tag, dir });
  language.value = tag;
  return true;
}
