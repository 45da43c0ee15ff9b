import "./home.css";
import { useState } from "preact/hooks";
import { Greeting } from "../account/Greeting";
import { request } from "../api/client";
import { quickPair } from "../api/rooms";
import { me } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { GameList, ListedGame } from "../api/wire";
import { toastError } from "../app/announce";
import { NewGameDialog } from "../app/features";
import { useTitle } from "../app/title";
import { MiniBoard } from "../board/MiniBoard";
import { GameRows } from "../game/GameRows";
import { presetClock } from "../setup/clocks";
import type { Opponent } from "../setup/form";
import { currentGames } from "../summons/connection";
import { gamesThatWait } from "../summons/turns";
import { Button, classes, LinkButton } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import { t } from "../words/say";
import { Bots } from "./Bots";
import { JustEnded } from "./JustEnded";
import { Learning, SentSet } from "./Learning";
import { RoomList } from "./RoomList";
import { StartFace } from "./StartFace";
import { Tournaments } from "./Tournaments";
import { useLobby } from "./useLobby";
import { YourTurn } from "./YourTurn";

/** The Italian Game after 4.c3 Nf6. */
const coverFen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R";

const starts = (): { opponent: Opponent; icon: IconName; title: string; text: string }[] => [
  { opponent: "friend", icon: "friends", title: t("common.playAFriend"), text: t("home.friendText") },
  {
    opponent: "computer",
    icon: "computer",
    title: t("common.playTheComputer"),
    text: t("home.computerText"),
  },
  { opponent: "device", icon: "screen", title: t("common.onThisDevice"), text: t("home.deviceText") },
];

const quickClocks = () =>
  [
    ["1+0", t("home.bullet")],
    ["3+2", t("home.blitz")],
    ["5+3", t("home.blitz")],
    ["10+0", t("home.rapid")],
    ["15+10", t("home.rapid")],
    [t("common.untimed"), t("home.noClock")],
  ] as const;

const shownGames = 3;

/** The server counts only those who have a name, so a first visitor would read that nobody is here. */
const onlineText = (players: number) => t("home.online", { players });

/** The player's games, which are fetched again whenever their socket tells of a change. */
function useOwnGames(): GameList | undefined {
  const player = me.value?.id;
  const standing = currentGames.value.map(({ id, status, plies }) => id + status + plies).join();
  const { latest } = useLoad(
    async (signal) =>
      player ? { player, games: await request<GameList>("me/games", { signal }) } : undefined,
    [player, standing],
  );
  return latest && latest.player === player ? latest.games : undefined;
}

function OwnGames({ listed }: { listed: ListedGame[] }) {
  const current = listed.filter((game) => !gamesThatWait().some(({ id }) => id === game.id));
  // A room that waits for a friend is in no list but this one.
  const games = ["playing", "waiting"].flatMap((stage) => current.filter(({ status }) => status === stage));
  if (!games.length) return null;
  return (
    <section class="stack" aria-label={t("home.yourGamesInProgress")}>
      <h2>{t("home.yourGamesInProgress")}</h2>
      <GameRows games={games.slice(0, shownGames)} />
    </section>
  );
}

function QuickPairing() {
  return (
    <section class="stack" aria-label={t("home.quickPairing")}>
      <h2>{t("home.quickPairing")}</h2>
      <div class="quick-clocks">
        {quickClocks().map(([preset, speed]) => (
          <Button key={preset} onClick={() => quickPair(presetClock(preset)).catch(toastError)}>
            <strong>{preset}</strong> <span class="hint">{speed}</span>
          </Button>
        ))}
      </div>
      <p class="hint">{t("home.pairingHint")}</p>
    </section>
  );
}

export function HomePage() {
  useTitle("");
  const [opponent, setOpponent] = useState<Opponent>();
  const { lobby, offline } = useLobby();
  const own = useOwnGames();
  const online = lobby ? onlineText(lobby.players) : t("home.connecting");
  return (
    <div class="page">
      <YourTurn />
      {own && <JustEnded ended={own.ended} />}
      <div class="hero">
        <div class="hero-text">
          <h1>{t("home.sitDownAndPlay")}</h1>
          <Greeting tagline={t("home.tagline")} />
          <div class="starts">
            {starts().map(({ opponent, icon, title, text }) => (
              <button
                key={opponent}
                type="button"
                class={`start ${opponent}`}
                onClick={() => setOpponent(opponent)}
              >
                <StartFace icon={icon} title={title} text={text} />
              </button>
            ))}
            <Learning />
          </div>
          <SentSet />
        </div>
        <MiniBoard fen={coverFen} />
      </div>
      <div class="home-columns">
        <div class="home-column">
          <Tournaments />
          {own && <OwnGames listed={own.current} />}
          <section class="stack" aria-label={t("home.rooms")}>
            <div class="row spread">
              <h2>{t("home.rooms")}</h2>
              <p class={classes("online", offline && "offline")}>
                {offline ? t("common.reconnecting") : online}
              </p>
            </div>
            <RoomList lobby={lobby} />
          </section>
        </div>
        <div class="home-column">
          <QuickPairing />
          <Bots />
          <LinkButton variant="quiet" class="link" icon="trophy" href="tournaments">
            {t("home.toTournaments")}
          </LinkButton>
        </div>
      </div>
      {opponent && <NewGameDialog opponent={opponent} onClose={() => setOpponent(undefined)} />}
    </div>
  );
}
