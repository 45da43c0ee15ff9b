import { session } from "../api/session";
import type { IconName } from "../ui/Icon";
import { t } from "../words/say";

interface Section {
  path: string;
  label: string;
  icon: IconName;
  /** The first parts of the other addresses that belong to it. */
  holds?: string[];
}

/** The menu. Learn, Club and Tools each open a page that lists their places: see directory/places.ts. */
export const sections = (): Section[] => [
  { path: "", label: t("app.play"), icon: "play" },
  { path: "games", label: t("common.myGames"), icon: "user" },
  {
    path: "learn",
    label: t("app.learn"),
    icon: "bulb",
    holds: ["lessons", "puzzles", "sets", "progress"],
  },
  {
    path: "club",
    label: t("app.club"),
    icon: "trophy",
    holds: ["tournaments", "tournament", "ratings", "player", "bots", "challenge"],
  },
  {
    path: "tools",
    label: t("app.tools"),
    icon: "search",
    holds: ["analysis", "import", "think", "watch"],
  },
  ...(session.value.host ? [{ path: "host", label: t("app.host"), icon: "screen" as const }] : []),
];

/** The section's aria-current: whether address is its own page, one of its places, or neither. */
export function currency({ path, holds }: Section, address: string) {
  const [first = ""] = address.split("/");
  if (first === path) return "page";
  return holds?.includes(first) ? "true" : undefined;
}
