// What is fetched when it is first shown, and so is no part of the first load.

import { lazy, overThePage } from "./lazy";

export const AnalysisPage = lazy("analysis", async () => (await import("../analysis")).AnalysisPage);
export const Arrival = lazy("transfer", async () => (await import("../transfer")).Arrival);
export const GamePage = lazy("archive", async () => (await import("../archive")).GamePage);
export const MyGamesPage = lazy("archive", async () => (await import("../archive")).MyGamesPage);
export const BotsPage = lazy("bots", async () => (await import("../bots")).BotsPage);
export const EnterBots = lazy("bots", async () => (await import("../bots")).EnterBots);
export const BotsOnline = lazy("challenges", async () => (await import("../challenges")).BotsOnline);
export const ChallengeBar = lazy("challenges", async () => (await import("../challenges")).ChallengeBar);
export const ChallengePage = lazy("challenges", async () => (await import("../challenges")).ChallengePage);
export const DirectoryPage = lazy("directory", async () => (await import("../directory")).DirectoryPage);
export const HintButton = lazy("hint", async () => (await import("../hint")).HintButton);
export const ImportPage = lazy("import", async () => (await import("../import")).ImportPage);
export const LanguageDialog = lazy(
  "settings",
  async () => (await import("../settings")).LanguageDialog,
  overThePage,
);
export const CoursePage = lazy("lessons", async () => (await import("../lessons")).CoursePage);
export const LessonPage = lazy("lessons", async () => (await import("../lessons")).LessonPage);
export const CardsPage = lazy("members", async () => (await import("../members")).CardsPage);
export const DoorPage = lazy("members", async () => (await import("../members")).DoorPage);
export const PlayerPage = lazy("player", async () => (await import("../player")).PlayerPage);
export const RatingsPage = lazy("player", async () => (await import("../player")).RatingsPage);
export const ProgressPage = lazy("progress", async () => (await import("../progress")).ProgressPage);
export const PuzzlesPage = lazy("puzzles", async () => (await import("../puzzles")).PuzzlesPage);
export const QrCode = lazy("qr", async () => (await import("../qr")).QrCode);
export const ReviewPage = lazy("review", async () => (await import("../review")).ReviewPage);
export const SettingsDialog = lazy(
  "settings",
  async () => (await import("../settings")).SettingsDialog,
  overThePage,
);
export const NewGameDialog = lazy("setup", async () => (await import("../setup")).NewGameDialog, overThePage);
export const DailyCard = lazy("daily", async () => (await import("../daily")).DailyCard);
export const GivenPage = lazy("sets", async () => (await import("../sets")).GivenPage);
export const PositionPage = lazy("sets", async () => (await import("../sets")).PositionPage);
export const SetPage = lazy("sets", async () => (await import("../sets")).SetPage);
export const SetsSection = lazy("sets", async () => (await import("../sets")).SetsSection);
export const SheetPage = lazy("sets", async () => (await import("../sets")).SheetPage);
export const ThinkPage = lazy("think", async () => (await import("../think")).ThinkPage);
export const NewTournamentPage = lazy(
  "tournament",
  async () => (await import("../tournament")).NewTournamentPage,
);
export const TournamentPage = lazy("tournament", async () => (await import("../tournament")).TournamentPage);
export const TournamentRows = lazy("tournament", async () => (await import("../tournament")).TournamentRows);
export const TournamentsPage = lazy(
  "tournament",
  async () => (await import("../tournament")).TournamentsPage,
);
export const TournamentsSection = lazy(
  "tournament",
  async () => (await import("../tournament")).TournamentsSection,
);
export const TransferPage = lazy("transfer", async () => (await import("../transfer")).TransferPage);
export const WallPage = lazy("wall", async () => (await import("../wall")).WallPage);
export const ExhibitionControls = lazy("watch", async () => (await import("../watch")).ExhibitionControls);
export const WatchPage = lazy("watch", async () => (await import("../watch")).WatchPage);
export const HostPage = lazy("host", async () => (await import("../host")).HostPage);
