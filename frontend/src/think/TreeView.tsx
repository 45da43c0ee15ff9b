import { useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import type { SearchNode } from "../api/wire";
import { withFigurines } from "../board/figurines";
import { MiniBoard } from "../board/MiniBoard";
import { moveText } from "../board/notation";
import { squaresOf } from "../board/position";
import { spokenMove } from "../game/words";
import { classes } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Loading } from "../ui/Notice";
import { listText } from "../words/format";
import { t } from "../words/say";
import { cutoffText, nodeScore } from "./explain";
import { fetchChildren, type Located, type Search } from "./search";

interface Props {
  search: Search;
  at: Located;
  selected: SearchNode;
  onSelect(at: Located): void;
}

function squareOffset(square: string) {
  return {
    left: `${12.5 * "abcdefgh".indexOf(square.charAt(0))}%`,
    bottom: `${12.5 * (Number(square[1]) - 1)}%`,
  };
}

function Children({ nodes, at, ...shared }: Props & { nodes: SearchNode[] }) {
  const ancestors = [...at.ancestors, at.node];
  const leaves = ancestors.length === shared.search.depth;
  return (
    <>
      <ol class={leaves ? "tree-leaves" : "tree-branches"}>
        {nodes.map((node) => (
          <li key={node.uci} class={classes(node.best && "best")}>
            <TreeView {...shared} at={{ node, ancestors }} />
          </li>
        ))}
      </ol>
      {at.node.cutoffBy && <p class="tree-cutoff">{withFigurines(cutoffText(at.node))}</p>}
    </>
  );
}

function FetchedChildren(props: Props) {
  const children = useLoad((signal) => fetchChildren(props.search, props.at, signal), [props.at.node]);
  if (children.value) return <Children {...props} nodes={children.value} />;
  return children.error ? <Failure of={children} /> : <Loading />;
}

/** One node of a search, and the nodes under it once it is opened. */
export function TreeView(props: Props) {
  const { at, selected, onSelect } = props;
  const { node } = at;
  const [open, setOpen] = useState(!!node.children);
  const inner = node.branches > 0;
  const depthLeft = props.search.depth - at.ancestors.length;
  const root = at.ancestors.length === 0;

  // The first press shows a node, so only a second one may close it.
  function press() {
    if (inner && !root) setOpen(!open || node !== selected);
    onSelect(at);
  }

  const name = node.san ? spokenMove(node.san) : t("common.beginning");
  return (
    <div class={classes("tree-part", root && "root")}>
      <button
        type="button"
        class={classes(
          "tree-node",
          node.cut && "cut",
          node.best && "best",
          !root && !open && depthLeft > 0 && "closed",
        )}
        aria-label={listText([
          name,
          inner && t("think.goal", node),
          nodeScore(node),
          node.best && t("think.chosen"),
        ])}
        aria-expanded={inner && !root ? open : undefined}
        aria-current={node === selected || undefined}
        onClick={press}
      >
        <span class="tree-picture">
          <MiniBoard fen={node.fen} />
          {node.uci &&
            squaresOf(node.uci).map((square) => (
              <span key={square} class="tree-moved" style={squareOffset(square)} />
            ))}
        </span>
        <span class="tree-label">
          <strong>{node.san ? withFigurines(moveText(node.san)) : t("common.beginning")}</strong>
          <span>{nodeScore(node)}</span>
        </span>
        {inner && <span class={`score-chip ${node.turn}`}>{t("think.goalOf", node)}</span>}
      </button>
      {open && (
        <div class="tree-children">
          {node.children ? <Children {...props} nodes={node.children} /> : <FetchedChildren {...props} />}
        </div>
      )}
    </div>
  );
}
