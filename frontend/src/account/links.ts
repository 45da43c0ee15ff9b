import { signal } from "@preact/signals";
import { dropFragment, route } from "../app/router";

export interface SignInLink {
  kind: "card" | "host";
  code: string;
}

/** The link by which the visitor came, until it has been used or declined. */
export const signInLink = signal<SignInLink | null>(null);

/** Takes a card or a host's code out of the address as soon as it is there. */
export function takeSignInLinks() {
  route.subscribe(({ hash }) => {
    const fields = new URLSearchParams(hash.slice(1));
    const kind = fields.has("host") ? "host" : "card";
    const code = fields.get(kind);
    if (!code) {
      signInLink.value = null;
      return;
    }
    dropFragment();
    signInLink.value = { kind, code };
  });
}
