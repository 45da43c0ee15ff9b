import "./home.css";
import { useState } from "preact/hooks";
import { NotYou } from "../account/NotYou";
import { quickPair } from "../api/rooms";
import { me } from "../api/session";
import type { GameList } from "../api/types";
import { useResource } from "../api/useResource";
import { toastError } from "../app/announce";
import { useTitle } from "../app/title";
import { MiniBoard } from "../board/MiniBoard";
import { GameRows } from "../game/GameRows";
import { presetClock } from "../setup/clocks";
import type { Opponent } from "../setup/form";
import { NewGameDialog } from "../setup/NewGameDialog";
import { Button, classes } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { RoomList } from "./RoomList";
import { useLobby } from "./useLobby";

/** The Italian Game after 4.c3 Nf6. */
const coverFen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R";

const starts: { opponent: Opponent; icon: IconName; title: string; text: string }[] = [
  { opponent: "friend", icon: "friends", title: "Play a friend", text: "Send a link or show a QR code" },
  {
    opponent: "computer",
    icon: "computer",
    title: "Play the computer",
    text: "Eight levels, from beginner up",
  },
];

const quickClocks = [
  ["1+0", "Bullet"],
  ["3+2", "Blitz"],
  ["5+3", "Blitz"],
  ["10+0", "Rapid"],
  ["15+10", "Rapid"],
  ["Untimed", "No clock"],
] as const;

const shownGames = 3;

/** The server counts only those who have a name, so a first visitor would read that nobody is here. */
function onlineText(players: number): string {
  if (players === 0) return "Nobody else online";
  return `${players} ${players === 1 ? "person" : "people"} online`;
}

function OwnGames() {
  const games = useResource<GameList>("me/games").data?.current.filter(({ status }) => status === "playing");
  if (!games?.length) return null;
  return (
    <section class="stack" aria-label="Your games in progress">
      <h2>Your games in progress</h2>
      <GameRows games={games.slice(0, shownGames)} />
    </section>
  );
}

function QuickPairing() {
  return (
    <section class="stack" aria-label="Quick pairing">
      <h2>Quick pairing</h2>
      <div class="quick-clocks">
        {quickClocks.map(([preset, speed]) => (
          <Button key={preset} onClick={() => quickPair(presetClock(preset)).catch(toastError)}>
            <strong>{preset}</strong> <span class="hint">{speed}</span>
          </Button>
        ))}
      </div>
      <p class="hint">Play whoever picks the same clock: minutes each + seconds a move.</p>
    </section>
  );
}

export function HomePage() {
  useTitle("");
  const [opponent, setOpponent] = useState<Opponent>();
  const { lobby, offline } = useLobby();
  const player = me.value;
  const online = lobby ? onlineText(lobby.players) : "Connecting…";
  return (
    <div class="page">
      <div class="hero">
        <div class="hero-text">
          <h1>Sit down and play.</h1>
          <div class="row greeting muted">
            {player ? (
              <>
                <span>
                  Playing as <bdi>{player.name}</bdi>.
                </span>
                <NotYou />
              </>
            ) : (
              "Chess with no account and no ads."
            )}
          </div>
          <div class="starts">
            {starts.map(({ opponent, icon, title, text }) => (
              <button
                key={opponent}
                type="button"
                class={`start ${opponent}`}
                onClick={() => setOpponent(opponent)}
              >
                <span class="emblem">
                  <Icon name={icon} />
                </span>
                <span>
                  <strong>{title}</strong> {text}
                </span>
              </button>
            ))}
          </div>
        </div>
        <MiniBoard fen={coverFen} />
      </div>
      <div class="home-columns">
        <div class="home-column">
          {player && <OwnGames key={player.id} />}
          <section class="stack" aria-label="Rooms">
            <div class="row spread">
              <h2>Rooms</h2>
              <p class={classes("online", offline && "offline")}>{offline ? "Reconnecting…" : online}</p>
            </div>
            <RoomList lobby={lobby} />
          </section>
        </div>
        <QuickPairing />
      </div>
      {opponent && <NewGameDialog opponent={opponent} onClose={() => setOpponent(undefined)} />}
    </div>
  );
}
