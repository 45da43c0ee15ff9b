import { signal } from "@preact/signals";
import { dropFragment, route } from "../app/router";
import { sittingStamp } from "../app/sitting";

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
    const waiting: string | undefined = history.state?.hostCode;
    const kind = fields.has("host") || waiting ? "host" : "card";
    const code = fields.get(kind) ?? waiting;
    if (!code) {
      signInLink.value = null;
      return;
    }
    dropFragment();
    // A coach who reloads before giving a name has no other copy of the link.
    if (kind === "host") history.replaceState({ ...sittingStamp(), hostCode: code }, "");
    signInLink.value = { kind, code };
  });
}

export function dropSignInLink() {
  dropFragment();
  signInLink.value = null;
}
