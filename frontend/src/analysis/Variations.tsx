import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { withFigurines } from "../board/figurines";
import { revealCurrentMove } from "../board/MoveList";
import { moveText } from "../board/notation";
import { turnOf } from "../board/position";
import { commentText, moveNumber, nagText, spokenName } from "../learn/notation";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { MoveActions } from "./MoveActions";
import { alternatives, isMove, lineFrom, type MoveNode, mainLineEnd, sibling, type TreeNode } from "./tree";

function Comment({ of }: { of?: string[] }) {
  const text = commentText(of);
  return text ? (
    <span class="variation-comment" dir="auto">
      {text}
    </span>
  ) : null;
}

interface LineProps {
  first: MoveNode;
  current: TreeNode;
  /** The one move that Tab stops at; the arrow keys reach the others. */
  tabStop?: TreeNode;
  onShow(node: TreeNode): void;
}

function Line({ first, ...shared }: LineProps) {
  const { current, tabStop, onShow } = shared;
  const moves = lineFrom(first);
  return (
    <>
      {moves.map((move, i) => {
        const previous = moves[i - 1];
        const interrupted =
          !previous || alternatives(previous).length > 0 || !!commentText(previous.comments);
        const numbered = interrupted || turnOf(move.fen) === "black";
        return (
          <Fragment key={i}>
            <Comment of={move.before} />
            <button
              type="button"
              class="move"
              aria-label={spokenName(move)}
              aria-current={move === current || undefined}
              tabIndex={move === tabStop ? 0 : -1}
              onClick={() => onShow(move)}
            >
              {numbered && <span class="move-number">{moveNumber(move)} </span>}
              {withFigurines(moveText(move.san) + nagText(move.nags))}
            </button>
            <Comment of={move.comments} />
            {alternatives(move).map((other, n) => (
              <div key={n} class="variation">
                <Line first={other} {...shared} />
              </div>
            ))}
          </Fragment>
        );
      })}
    </>
  );
}

/** Every move of the analysis, with its comments, and its variations indented under it. */
export function Variations({ analysis }: { analysis: Analysis }) {
  const list = useRef<HTMLDivElement>(null);
  const { tree } = analysis;
  const node = analysis.node.value;
  const revision = analysis.revision.value;
  const first = tree.root.children[0];
  const { value: result = "*" } = useLoad((signal) => analysis.result(signal), [mainLineEnd(tree)]);

  useLayoutEffect(() => revealCurrentMove(list.current), [node, revision]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    analysis.show(sibling(node, step));
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys bubble up from its buttons. */}
      <div ref={list} class="move-list" onKeyDown={onKeyDown}>
        {first || commentText(tree.comments) ? (
          <div class="variations">
            <Comment of={tree.comments} />
            {first && (
              <Line
                first={first}
                current={node}
                tabStop={isMove(node) ? node : first}
                onShow={(move) => analysis.show(move)}
              />
            )}
            {first && result !== "*" && <span class="badge">{result.replaceAll("1/2", "½")}</span>}
          </div>
        ) : (
          <p class="muted variations-empty">{t("analysis.noMovesHint")}</p>
        )}
      </div>
      <MoveActions analysis={analysis} />
    </>
  );
}
