import type { Move } from "../../api/types";
import { turnOf } from "../../board/position";
import { Button } from "../../ui/Button";
import { leader, lineParts, moveName, scoreText, scoreWords } from "../notation";
import type { Review } from "../types";
import { MarkBadge } from "./MarkBadge";
import { marks, reasonText } from "./verdicts";

/** A line of the computer's that the board shows in place of the game. */
export interface Detour {
  title: string;
  /** The ply of the game that the line starts from. */
  from: number;
  moves: Move[];
  /** How many of its moves the board shows. */
  shown: number;
}

const detourPlies = 8;

interface Props {
  review: Review;
  ply: number;
  detour?: Detour;
  onDetour(detour?: Detour): void;
}

function DetourText({ detour: { title, moves, shown }, onClose }: { detour: Detour; onClose(): void }) {
  return (
    <>
      <div aria-live="polite">
        <strong>{title}</strong>
        <p class="muted detour-line">
          {lineParts(moves).map((text, i) => [
            i === shown - 1 ? <mark>{text}</mark> : <span>{text}</span>,
            " ",
          ])}
        </p>
      </div>
      <Button icon="undo" onClick={onClose}>
        Back to the game
      </Button>
    </>
  );
}

/** What the review says about the move on the board. */
export function Verdict({ review, ply, detour, onDetour }: Props) {
  const move = review.moves[ply - 1];
  const { score } = move ?? review;
  const turn = turnOf(move?.fen ?? review.initialFen);
  const better = move?.better?.moves ?? [];
  const follow = (title: string, from: number, moves: Move[]) => () =>
    onDetour({ title, from, moves: moves.slice(0, detourPlies), shown: 1 });

  return (
    <section class="card verdict" aria-label="This move">
      {detour ? (
        <DetourText detour={detour} onClose={() => onDetour()} />
      ) : (
        <>
          <div aria-live="polite" aria-atomic="true">
            <p class="verdict-title">
              {move?.mark && <MarkBadge mark={move.mark} />}
              <strong>
                {move ? moveName(move) : "Starting position"}
                {move?.mark && ` is ${marks[move.mark].phrase}`}
              </strong>
              <span class={`score-chip ${leader(score, turn)}`}>{scoreText(score)}</span>
            </p>
            {move?.mark ? (
              <p>
                {reasonText(move)} {better[0] && `Better was ${moveName(better[0])}.`}
              </p>
            ) : (
              <p class="muted">
                {move?.best && "The computer’s choice too. "}
                {scoreWords(score, turn)}.{!move && " Step through the moves, or pick one on the graph."}
              </p>
            )}
          </div>
          {move?.mark && (
            <div class="row even">
              {better.length > 0 && (
                <Button onClick={follow("The better line", ply - 1, better)}>Better line</Button>
              )}
              {move.refutation && (
                <Button onClick={follow(`Best play after ${moveName(move)}`, ply, move.refutation)}>
                  What follows
                </Button>
              )}
            </div>
          )}
        </>
      )}
    </section>
  );
}
