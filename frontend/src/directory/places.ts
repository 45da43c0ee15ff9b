// Where the menu's Learn, Club and Tools lead.

import { club } from "../api/club";
import { me, session } from "../api/session";
import { sentSet } from "../summons/connection";
import type { IconName } from "../ui/Icon";
import { t } from "../words/say";

export interface Place {
  href: string;
  icon: IconName;
  title: string;
  text: string;
  /** Set where the place has nothing for this visitor. */
  hidden?: boolean;
}

const learning = (): Place[] => [
  { href: "lessons", icon: "bulb", title: t("lessons.title"), text: t("directory.lessonsText") },
  { href: "puzzles", icon: "search", title: t("puzzles.title"), text: t("directory.puzzlesText") },
  {
    href: "puzzles?mistakes",
    icon: "repeat",
    title: t("puzzles.yourMistakes"),
    text: t("directory.mistakesText"),
  },
  {
    href: "sets",
    icon: "send",
    title: t("sets.fromCoach"),
    text: t("directory.setsText"),
    hidden: !sentSet.value,
  },
  { href: "games", icon: "chart", title: t("directory.review"), text: t("directory.reviewText") },
  { href: "progress", icon: "trophy", title: t("progress.yours"), text: t("directory.progressText") },
];

const clubLife = (): Place[] => [
  {
    href: "tournaments",
    icon: "trophy",
    title: t("common.tournaments"),
    text: t("directory.tournamentsText"),
  },
  {
    href: `player/${me.value?.id}`,
    icon: "user",
    title: t("player.title"),
    text: t("directory.resultsText"),
    hidden: !me.value,
  },
  {
    href: "ratings",
    icon: "chart",
    title: t("player.ratings"),
    text: t("directory.ratingsText"),
    hidden: !session.value.host && !club.value.publicRatings,
  },
  { href: "wall", icon: "screen", title: t("directory.wall"), text: t("directory.wallText") },
  { href: "challenge", icon: "friends", title: t("challenges.title"), text: t("directory.challengeText") },
  {
    href: "bots",
    icon: "computer",
    title: t("bots.title"),
    text: t("directory.botsText"),
    hidden: club.value.noBots,
  },
];

const tools = (): Place[] => [
  { href: "analysis", icon: "search", title: t("common.analysisBoard"), text: t("directory.analysisText") },
  { href: "analysis#edit", icon: "edit", title: t("directory.editor"), text: t("directory.editorText") },
  { href: "import", icon: "upload", title: t("common.import"), text: t("directory.importText") },
  { href: "think", icon: "tree", title: t("app.howItThinks"), text: t("directory.thinkText") },
  { href: "watch", icon: "computer", title: t("app.computerMatch"), text: t("directory.watchText") },
];

export const directories = {
  learn: () => ({ title: t("app.learn"), places: learning() }),
  club: () => ({ title: t("app.club"), places: clubLife() }),
  tools: () => ({ title: t("app.tools"), places: tools() }),
};
