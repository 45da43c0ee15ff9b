import { effect, type Signal, signal } from "@preact/signals";

/** A signal that this browser remembers. Where storage is blocked, it lasts as long as the page. */
export function preference<T>(name: string, fallback: T): Signal<T> {
  const key = `chessroom.${name}`;
  const value = signal(fallback);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch {}
  effect(() => {
    const json = JSON.stringify(value.value);
    try {
      if (value.value === fallback) localStorage.removeItem(key);
      else localStorage.setItem(key, json);
    } catch {}
  });
  return value;
}

function mediaSignal(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const theme = preference<"auto" | "light" | "dark">("theme", "auto");
export const soundOn = preference("sound", true);
export const chatMuted = preference("chatMuted", false);
export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

export function applyTheme() {
  const systemIsDark = mediaSignal("(prefers-color-scheme: dark)");
  effect(() => {
    const system = systemIsDark.value ? "dark" : "light";
    document.documentElement.dataset.theme = theme.value === "auto" ? system : theme.value;
  });
}
