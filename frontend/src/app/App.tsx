import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { Blocked } from "../account/Blocked";
import { signInLink } from "../account/links";
import { SignIn } from "../account/SignIn";
import { signOutWhoeverWalksAway } from "../account/walkAway";
import { errorText } from "../api/client";
import { useClubConnection } from "../api/club";
import { blocked, config, followSession, loadSession, me, nameRequest } from "../api/session";
import { backoffMs } from "../api/socket";
import { KeptSeat } from "../room/KeptSeat";
import { Summons } from "../summons/Summons";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loading, Notice } from "../ui/Notice";
import { loadWords } from "../words/load";
import { t } from "../words/say";
import { Announcements } from "./announce";
import { Arrival } from "./features";
import { Header } from "./Header";
import { MembersOnly, useShutOut } from "./MembersOnly";
import { dropFragment, route } from "./router";
import { isWall, pageAt } from "./routes";
import { beginSitting, opening, startingOver } from "./sitting";

export function App() {
  const { ready, error } = useSession();
  if (!useWords() || startingOver.value)
    return (
      <main class="loading">
        <span class="spinner" />
      </main>
    );
  if (ready) return <Site />;
  if (!error)
    return (
      <main>
        <Loading />
      </main>
    );
  return (
    <main>
      <Notice page title={t("app.unreachableTitle")} text={errorText(error)}>
        <Loading text={t("app.tryingAgain")} />
      </Notice>
    </main>
  );
}

/** Loads the first sentences, trying until they come. Without them there is nothing to say. */
function useWords(): boolean {
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const load = (failures: number) =>
      loadWords("main").then(
        () => {
          document.title = t("app.chessroom");
          setReady(true);
        },
        () => setTimeout(() => load(failures + 1), backoffMs(failures)),
      );
    load(0);
  }, []);
  return ready;
}

/** Loads the settings and the player, trying until the server answers. */
function useSession() {
  const [state, setState] = useState<{ ready?: boolean; error?: unknown }>({});
  useEffect(() => {
    const load = (failures: number) =>
      loadSession()
        .then(signOutWhoeverWalksAway)
        .then(
          () => {
            beginSitting();
            followSession();
            setState({ ready: true });
          },
          (error) => {
            setState({ error });
            setTimeout(() => load(failures + 1), backoffMs(failures));
          },
        );
    load(0);
  }, []);
  return state;
}

function Site() {
  const { path, search } = route.value;
  const address = path + search;
  const player = me.value;
  const answerName = nameRequest.value;

  useEffect(() => {
    if (player && location.hash.startsWith("#code=")) dropFragment();
  }, [player]);

  // A new page takes the focus as a loaded one would, so that a screen reader starts at its top.
  const main = useRef<HTMLElement>(null);
  const lastAddress = useRef(address);
  useEffect(() => {
    if (address !== lastAddress.current && !main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
    lastAddress.current = address;
  }, [address]);
  // So does one that was loaded for the next player, since what they pressed has gone.
  useEffect(() => {
    if (opening === "afterLeaving" && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
  }, []);

  return (
    <>
      {!isWall(path) && <Summons />}
      {!isWall(path) && <Header />}
      <main ref={main} tabIndex={-1}>
        <Screen address={address} path={path} />
      </main>
      {answerName && (
        <Dialog title={t("app.askName")} onClose={() => answerName(null)}>
          <SignIn onDoor={() => answerName(null)} />
        </Dialog>
      )}
      {!isWall(path) && <KeptSeat />}
      <Announcements />
    </>
  );
}

/** The pages that sign someone in, and so are open to anyone. */
const waysIn = ["transfer", "door"];

function Screen({ address, path }: { address: string; path: string }) {
  const shutOut = useShutOut();
  useClubConnection(!isWall(path) || shutOut);
  const link = signInLink.value;
  if (link) return <Arrival key={link.code} link={link} />;
  if (!waysIn.includes(path)) {
    if (blocked.value) return <Blocked />;
    if (shutOut) return <MembersOnly />;
    if (config.accessCode && !me.value) return <Gate />;
  }
  return <Page key={address} path={path} />;
}

function Page({ path }: { path: string }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  if (!error) return pageAt(path);
  return (
    <Notice page title={t("app.crashTitle")} text={t("app.crashText")}>
      <Button onClick={() => location.reload()}>{t("app.reload")}</Button>
    </Notice>
  );
}

/** All that a stranger sees of a server that has an access code. */
function Gate() {
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{t("app.welcome")}</h1>
        <p class="muted">{t("app.gateText")}</p>
        <SignIn />
      </div>
    </div>
  );
}
