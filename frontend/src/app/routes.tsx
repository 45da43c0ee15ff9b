import type { ComponentChildren } from "preact";
import type { pageRoutes } from "../api/wire";
import { HomePage } from "../home/HomePage";
import { RoomPage } from "../room/RoomPage";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { t } from "../words/say";
import {
  AnalysisPage,
  BotsPage,
  CardsPage,
  ChallengePage,
  CoursePage,
  DirectoryPage,
  DoorPage,
  GamePage,
  GivenPage,
  HostPage,
  ImportPage,
  LessonPage,
  MyGamesPage,
  NewTournamentPage,
  PlayerPage,
  PositionPage,
  ProgressPage,
  PuzzlesPage,
  RatingsPage,
  SetPage,
  SheetPage,
  ThinkPage,
  TournamentPage,
  TournamentsPage,
  TransferPage,
  WallPage,
  WatchPage,
} from "./features";
import { useTitle } from "./title";

/** The page for each of the routes that the server answers, given the value of its parameter. */
const pages: Record<(typeof pageRoutes)[number], (parameter: string) => ComponentChildren> = {
  "/": () => <HomePage />,
  "/wall": () => <WallPage />,
  "/tournament/:id/wall": (id) => <WallPage tournament={id} />,
  "/player/:id": (id) => <PlayerPage id={id} />,
  "/ratings": () => <RatingsPage />,
  "/room/:name": (name) => <RoomPage name={name} />,
  "/game/:id": (id) => <GamePage id={id} />,
  "/games": () => <MyGamesPage />,
  "/learn": () => <DirectoryPage section="learn" />,
  "/club": () => <DirectoryPage section="club" />,
  "/tools": () => <DirectoryPage section="tools" />,
  "/lessons": () => <CoursePage />,
  "/lessons/:id": (id) => <LessonPage id={id} />,
  "/transfer": () => <TransferPage />,
  "/puzzles": () => <PuzzlesPage />,
  "/progress": () => <ProgressPage />,
  "/progress/:id": (id) => <ProgressPage id={id} />,
  "/bots": () => <BotsPage />,
  "/challenge": () => <ChallengePage />,
  "/cards": () => <CardsPage />,
  "/door": () => <DoorPage />,
  "/analysis": () => <AnalysisPage />,
  "/import": () => <ImportPage />,
  "/think": () => <ThinkPage />,
  "/watch": () => <WatchPage />,
  "/sets": () => <GivenPage />,
  "/sets/:id": (id) => <SheetPage id={id} />,
  "/host/sets/:id": (id) => <SetPage id={id} />,
  "/host/position": () => <PositionPage />,
  "/host": () => <HostPage section="" />,
  "/host/:section": (section) => <HostPage section={section} />,
  "/tournaments": () => <TournamentsPage />,
  "/tournaments/new": () => <NewTournamentPage />,
  "/tournament/:id": (id) => <TournamentPage id={id} />,
};

/** Some messengers undo a link's escapes, which leaves a bare % as in "100%". */
function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** The name of the room whose page is at path, if it is one. */
export const roomAt = (path: string) =>
  path.startsWith("room/") ? decode(path.slice("room/".length)) : undefined;

/** A wall has the whole screen and one connection, and calls nobody to a game. */
export const isWall = (path: string) => /^(tournament\/.+\/)?wall$/.test(path);

export function pageAt(path: string) {
  for (const [route, page] of Object.entries(pages)) {
    const match = `/${path}`.match(`^${route.replace(/:\w+/, "(.+)")}$`);
    if (match) return page(decode(match[1] ?? ""));
  }
  return <NotFoundPage />;
}

function NotFoundPage() {
  useTitle(t("app.noSuchPage"));
  return (
    <Notice page icon="search" title={t("app.missingTitle")} text={t("app.missingText")}>
      <LinkButton variant="primary" href="./">
        {t("common.goToTheLobby")}
      </LinkButton>
    </Notice>
  );
}
