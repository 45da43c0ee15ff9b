import type { ComponentType } from "preact";
import { useTitle } from "../app/title";
import { HomePage } from "../home/HomePage";
import { RoomPage } from "../room/RoomPage";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { GamePage } from "./GamePage";
import { AnalysisPage, ImportPage, ThinkPage, WatchPage } from "./learning";
import { MyGamesPage } from "./MyGamesPage";
import { TransferPage } from "./TransferPage";

const pages = new Map<string, ComponentType>([
  ["", HomePage],
  ["games", MyGamesPage],
  ["transfer", TransferPage],
  ["analysis", AnalysisPage],
  ["import", ImportPage],
  ["think", ThinkPage],
  ["watch", WatchPage],
]);

/** Some messengers undo a link's escapes, which leaves a bare % as in "100%". */
function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function pageAt(path: string) {
  const [, section, name] = path.match(/^(room|game)\/(.+)$/) ?? [];
  if (name) return section === "room" ? <RoomPage name={decode(name)} /> : <GamePage id={decode(name)} />;
  const Page = pages.get(path) ?? NotFoundPage;
  return <Page />;
}

function NotFoundPage() {
  useTitle("No such page");
  return (
    <Notice
      page
      icon="search"
      title="There is no such page"
      text="Check the address, or start from the lobby."
    >
      <LinkButton variant="primary" href="./">
        Go to the lobby
      </LinkButton>
    </Notice>
  );
}
