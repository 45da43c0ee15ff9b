// The people whom this device remembers. Its keys to them stay in a cookie that no script can read.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type RequestOptions, request } from "../api/client";
import type { Identity, RememberedPeople } from "../api/wire";

const people = signal<Identity[] | undefined>(undefined);

async function ask(route: string, options?: RequestOptions) {
  people.value = (await request<RememberedPeople>(route, options)).people;
}

/** Has this device remember whoever is signed in. */
export const remember = () => ask("people", { method: "POST" });

/** The same for someone who has just signed in, whom the page is not showing yet. */
export const rememberNewcomer = () => ask("people", { method: "POST", asAnyone: true });

export const isRemembered = (id: string) => !!people.value?.some((person) => person.id === id);

export const forget = (id: string) => ask(`people/${id}`, { method: "DELETE" });

/** They are undefined until the server has answered. */
export function usePeople(): Identity[] | undefined {
  useEffect(() => {
    ask("people").catch(() => {
      people.value ??= [];
    });
  }, []);
  return people.value;
}
