// Which language the page is in.

import { computed, effect, signal } from "@preact/signals";
import { session } from "../api/session";
import { assets } from "../app/assets";
import { lastPlayer } from "../app/sitting";
import { keyOf, readStored, store } from "../app/storage";
import { switchLanguage } from "./load";
import { browserTags } from "./locale";

/** The choice that leaves it to the browser. */
export const asBrowser = "";

/** By player, so that a child's is not the next child's. What nobody signed in chose is the device's. */
const readChoices = () => readStored<Record<string, string>>("language") ?? {};
const device = "";

const choices = signal(readChoices());

/** Until the server says who is here, the last player stands in, so that one catalogue is fetched. */
const chooser = () => session.value.player?.id ?? lastPlayer() ?? device;

export const choice = () => choices.value[chooser()] ?? choices.value[device] ?? asBrowser;

/** The first of the choice and the browser's languages that has a catalogue: "es-MX" gets Spanish. */
export function languageFor(chosen: string): string {
  const offered = assets().words.languages.map(({ tag }) => tag);
  const wanted = [chosen, ...browserTags().flatMap(({ tag, base }) => [tag, base])];
  return wanted.find((tag) => offered.includes(tag)) ?? "en";
}

/** Rejects, and changes nothing, if the language's words cannot be fetched. */
export async function choose(chosen: string) {
  if (!(await switchLanguage(languageFor(chosen)))) return;
  choices.value = { ...choices.peek(), [chooser()]: chosen };
  store("language", choices.peek());
}

/** Follows whoever signs in, and what is chosen in another window. */
export function followChoice() {
  addEventListener("storage", ({ key }) => {
    if (key === keyOf("language")) choices.value = readChoices();
  });
  // Only a change counts: a session that is merely renewed must not overtake a choice on its way.
  const wanted = computed(() => languageFor(choice()));
  effect(() => {
    switchLanguage(wanted.value).catch(() => {});
  });
}
