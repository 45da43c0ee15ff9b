import { useEffect } from "preact/hooks";
import type { Clock, Color } from "../api/wire";
import { announce } from "../app/announce";
import { ClockFace } from "../game/ClockFace";
import { useNow } from "../ui/time";
import { t } from "../words/say";
import { playSound } from "./sounds";
import { timeLeft } from "./state";

interface Props {
  color: Color;
  clock: Clock;
  /** The time of day at which clock was read. */
  at: number;
  initialMs: number;
  /** Whether it is this player's own, which warns aloud when it runs low. */
  own: boolean;
  daily?: boolean;
}

const lowDailyMs = 3 * 3600_000;

/** An eighth of the starting time, within 10 to 30 seconds. */
const lowTimeMs = (initialMs: number) => Math.min(30_000, Math.max(10_000, initialMs / 8));

/** Counts down from the server's reading by the time of day, which goes on while a tab sleeps. */
export function LiveClock({ color, clock, at, initialMs, own, daily }: Props) {
  const running = clock.running === color;
  const now = useNow(daily ? 10_000 : 100, running);
  const left = timeLeft(clock, color, now - at);
  const low = left < (daily ? lowDailyMs : lowTimeMs(initialMs));

  // It warns as time becomes low, not at each turn after.
  useEffect(() => {
    if (!low || !own || !running || daily) return;
    playSound("lowTime");
    announce(t("room.yourTimeIsLow"));
  }, [low]);

  return <ClockFace color={color} ms={left} running={running} low={low} daily={daily} />;
}
