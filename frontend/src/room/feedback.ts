import { useEffect } from "preact/hooks";
import { me } from "../api/session";
import { announce, toast } from "../app/announce";
import { t } from "../words/say";
import type { RoomConnection } from "./connection";
import { newsBetween } from "./news";
import { playSound } from "./sounds";
import { claimDueMs, colorOf } from "./state";

/** Sounds and announces whatever happens in the room. A visitor who is elsewhere is shown it too. */
export function useNews(connection: RoomConnection, { elsewhere = false } = {}) {
  useEffect(() => {
    let before = connection.snapshot.peek()?.room;
    return connection.snapshot.subscribe((snapshot) => {
      const after = snapshot?.room;
      const news = before && after ? newsBetween(before, after, colorOf(after, me.peek()?.id)) : [];
      before = after;
      for (const item of news) {
        (item.toast || (elsewhere && item.sound) ? toast : announce)(item.text);
        if (item.sound) playSound(item.sound);
      }
    });
  }, [connection]);

  const offline = connection.link.value === "reconnecting";
  useEffect(() => {
    if (!offline) return undefined;
    announce(t("room.reconnectingAloud"));
    return () => connection.link.peek() === "open" && announce(t("room.connectedAgain"));
  }, [connection, offline]);
}

const askAgainMs = 1000;

/** The grace runs out with no message, and a slow store can put it off, so the server is asked. */
export function useClaimNotice(connection: RoomConnection, claimableInMs: number | undefined) {
  const due = claimableInMs === claimDueMs && connection.link.value === "open";
  useEffect(() => {
    if (!due) return undefined;
    const ask = () => connection.refresh().catch(() => {});
    ask();
    const timer = setInterval(ask, askAgainMs);
    return () => clearInterval(timer);
  }, [due]);

  const claimable = claimableInMs === 0;
  useEffect(() => {
    if (!claimable) return;
    announce(t("room.mayClaim"));
    playSound("notice");
  }, [claimable]);
}

/** Keeps the screen on while wanted. Browsers allow it only over HTTPS, and may still refuse. */
export function useWakeLock(wanted: boolean) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go of the lock whenever the page is hidden.
    const acquire = () => {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => undefined);
    };
    acquire();
    document.addEventListener("visibilitychange", acquire);
    return () => {
      document.removeEventListener("visibilitychange", acquire);
      lock?.then((sentinel) => sentinel?.release());
    };
  }, [wanted]);
}
