import { club } from "../api/club";
import { accessCode, config } from "../api/session";
import { preference } from "../app/preferences";

/** The home page as other devices reach it, where only the person at this machine could say. */
export const givenAddress = preference("address", "");

const isLoopback = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Whether neither the server nor the address bar has an address that works on other devices. */
export const mustAskForAddress = () =>
  isLoopback && !config.publicUrl && !club.value.address && !config.lanUrl;

/** The home page's address from a host name as typed, filled out with this page's port and path. */
export function homeAt(typed: string): string {
  const here = new URL(document.baseURI);
  const isFull = /^https?:\/\//i.test(typed);
  const url = new URL(isFull ? typed : `${here.protocol}//${typed}`);
  if (!isFull && !url.port) url.port = here.port;
  return url.origin + (url.pathname === "/" ? here.pathname : url.pathname);
}

/** A page's address for use on another device. */
export function publicLink(path: string): string {
  const home =
    config.publicUrl ||
    club.value.address ||
    (isLoopback && (config.lanUrl || givenAddress.value)) ||
    document.baseURI;
  return home.replace(/\/?$/, "/") + path;
}

/** A public link that also lets its holder past the access code. A fragment reaches no log. */
export function inviteLink(path: string): string {
  return publicLink(path) + (accessCode.value && `#code=${encodeURIComponent(accessCode.value)}`);
}
