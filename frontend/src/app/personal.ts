import { effect } from "@preact/signals";
import { me } from "../api/session";
import { preference } from "./preferences";

const nameless = "";

/** A preference that each person at this browser has their own of. */
export function personal<T>(name: string, fallback: T): { value: T } {
  const byPlayer = preference<Record<string, T>>(name, {});
  const player = () => me.value?.id ?? nameless;
  // What someone chose before they gave a name stays theirs.
  effect(() => {
    const { [nameless]: chosen, ...others } = byPlayer.peek();
    if (player() !== nameless && chosen !== undefined) byPlayer.value = { [player()]: chosen, ...others };
  });
  return {
    get value() {
      return byPlayer.value[player()] ?? fallback;
    },
    set value(chosen) {
      byPlayer.value = { ...byPlayer.peek(), [player()]: chosen };
    },
  };
}
