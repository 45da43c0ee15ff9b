import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { NameForm } from "../account/NameForm";
import { errorText, hasCode } from "../api/client";
import { config, loadSession, me, nameRequest, refreshSession } from "../api/session";
import { backoffMs } from "../api/socket";
import { KeptSeat } from "../room/KeptSeat";
import { Summons } from "../summons/Summons";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loading, Notice } from "../ui/Notice";
import { loadWords } from "../words/load";
import { t } from "../words/say";
import { Announcements } from "./announce";
import { Header } from "./Header";
import { dropFragment, route } from "./router";
import { pageAt } from "./routes";

export function App() {
  const { ready, error } = useSession();
  if (!useWords())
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
      <Notice
        page
        title={hasCode(error, "blocked") ? t("app.youCannotPlayHere") : t("app.unreachableTitle")}
        text={errorText(error)}
      >
        {!hasCode(error, "blocked") && <Loading text={t("app.tryingAgain")} />}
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
        () => setReady(true),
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
      loadSession().then(
        () => setState({ ready: true }),
        (error) => {
          setState({ error });
          if (!hasCode(error, "blocked")) setTimeout(() => load(failures + 1), backoffMs(failures));
        },
      );
    load(0);
    // Another tab may have changed the player in the meantime.
    document.addEventListener("visibilitychange", () => document.hidden || refreshSession().catch(() => {}));
  }, []);
  return state;
}

function Site() {
  const { path, search } = route.value;
  const address = path + search;
  const player = me.value;
  const answerName = nameRequest.value;
  const locked = config.accessCode && !player && path !== "transfer";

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

  return (
    <>
      <Summons />
      <Header />
      <main ref={main} tabIndex={-1}>
        {locked ? <Gate /> : <Page key={address} path={path} />}
      </main>
      {answerName && (
        <Dialog title={t("app.askName")} onClose={() => answerName(null)}>
          <NameForm onDone={() => answerName(me.peek())} />
        </Dialog>
      )}
      <KeptSeat />
      <Announcements />
    </>
  );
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
        <NameForm />
      </div>
    </div>
  );
}
