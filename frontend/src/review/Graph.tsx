import type { Review } from "../api/wire";
import { spokenName } from "../learn/notation";
import { percentText } from "../words/format";
import { t } from "../words/say";
import { marks } from "./verdicts";

interface Props {
  review: Review;
  ply: number;
  onPly(ply: number): void;
}

/** How near, in pixels, a click must be to a marked move to be taken as meant for it. */
const snapPx = 10;

/** White's winning chances through the game. Click or drag on it to go to a move. */
export function Graph({ review, ply, onPly }: Props) {
  const { moves } = review;
  const wins = [review.win, ...moves.map((move) => move.win)];
  const marked = moves.flatMap(({ mark }, i) => (mark ? [{ mark, at: i + 1 }] : []));
  const x = (at: number) => (100 * at) / moves.length;
  const y = (at: number) => 100 - (wins[at] ?? 50);
  const spot = (at: number) => ({ left: `${x(at)}%`, top: `${y(at)}%` });
  const curve = wins.map((_, at) => `${x(at)},${y(at)}`).join(" ");
  const clamp = (at: number) => Math.min(moves.length, Math.max(0, at));

  function point(event: PointerEvent & { currentTarget: HTMLElement }, snap: boolean) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const exact = ((event.clientX - left) / width) * moves.length;
    const distancePx = (at: number) => (Math.abs(at - exact) * width) / moves.length;
    const [nearest] = marked.map(({ at }) => at).sort((a, b) => distancePx(a) - distancePx(b));
    onPly(snap && nearest && distancePx(nearest) <= snapPx ? nearest : clamp(Math.round(exact)));
  }

  // Left, Right, Home and End already step through the moves anywhere on the page.
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[event.key];
    if (!step) return;
    event.preventDefault();
    onPly(clamp(ply + step));
  }

  const move = moves[ply - 1];
  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label={t("review.winningChances")}
      aria-valuemin={0}
      aria-valuemax={moves.length}
      aria-valuenow={ply}
      aria-valuetext={t("review.graphPoint", {
        move: move ? spokenName(move) : t("common.beginning"),
        percent: percentText(100 - y(ply)),
      })}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        point(event, true);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && point(event, false)}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${curve} 100,100`} />
        <line x1="0" y1="50" x2="100" y2="50" />
      </svg>
      <span class="graph-cursor" style={{ left: `${x(ply)}%` }} />
      {marked.map(({ mark, at }) => (
        <span key={at} class="graph-dot" style={{ ...spot(at), background: marks[mark].fill }} />
      ))}
    </div>
  );
}
