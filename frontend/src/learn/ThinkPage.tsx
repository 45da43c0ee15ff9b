import { useEffect, useMemo, useState } from "preact/hooks";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { startFen } from "../board/position";
import { Button, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { readRoute, withRoute } from "./api";
import { ExampleList } from "./ExampleList";
import { FenForm } from "./FenForm";
import { Algorithms } from "./think/Algorithms";
import { Inspector, Terms } from "./think/Inspector";
import { fetchTree, type Located, type Search } from "./think/search";
import { TreeView } from "./think/TreeView";
import type { Algorithm, SearchNode } from "./types";
import { useLoad } from "./useLoad";
import "./learn.css";

/** Few enough moves to draw them all, and a best one that the plain search tries last, so ordering has something to gain. */
const smallFen = "7k/8/7p/6pP/6P1/5p2/6P1/7K w - - 0 1";

const depths = [2, 3].map((value) => ({ value, label: `Depth ${value}` }));

function Explorer({ search, root }: { search: Search; root: SearchNode }) {
  const top = { node: root, ancestors: [] };
  const [selected, setSelected] = useState<Located>(top);
  return (
    <div class="think-explorer">
      <div class="think-side">
        <Inspector at={selected} />
        <Terms evaluation={selected.node.evaluation} />
      </div>
      <section class="card think-tree" aria-label="Game tree">
        <p class="hint">
          Each picture is a node: pick one to look inside. Green is the move whose score is passed back, and
          grey is cut.
        </p>
        <TreeView search={search} at={top} selected={selected.node} onSelect={setSelected} />
      </section>
    </div>
  );
}

export default function ThinkPage() {
  useTitle("How the computer thinks");
  const [{ fen, variant }] = useState(() => readRoute(new URLSearchParams(location.search), smallFen));
  const [algorithm, setAlgorithm] = useState<Algorithm>("alphabeta");
  const [depth, setDepth] = useState(2);
  const [choosing, setChoosing] = useState(false);

  const search = useMemo(() => ({ fen, variant, depth, algorithm }), [fen, variant, depth, algorithm]);
  const { latest: tree, error, retry } = useLoad((signal) => fetchTree(search, signal), [search]);
  // Choosing the position that is already here does not make a new page.
  useEffect(() => setChoosing(false), [route.value]);
  const choose = () => setChoosing(true);

  function explorer() {
    if (error) {
      return (
        <Notice icon="tree" title="This position could not be searched" text={error}>
          <Button variant="primary" onClick={choose}>
            Choose another
          </Button>
          <Button onClick={retry}>Try again</Button>
        </Notice>
      );
    }
    if (!tree) return <Loading text="Searching…" />;
    // The last tree stays on the page until the next has come, so it keeps its own settings.
    const shown = { ...search, depth: tree.depth, algorithm: tree.algorithm };
    return <Explorer key={`${tree.algorithm} ${tree.depth}`} search={shown} root={tree.node} />;
  }

  return (
    <div class="page think">
      <div class="think-head">
        <header class="learn-intro">
          <h1>How the computer thinks</h1>
          <p class="muted">
            It tries moves and replies, and expects the best from both sides. This is a real search.
          </p>
        </header>
        <div class="think-settings">
          <Choice<number>
            label="Half-moves to look ahead"
            options={depths}
            value={depth}
            onChange={setDepth}
          />
          <Button icon="edit" onClick={choose}>
            Position
          </Button>
        </div>
      </div>
      {!error && <Algorithms searches={tree?.searches} value={algorithm} onChange={setAlgorithm} />}
      {explorer()}
      {choosing && (
        <Dialog title="Choose a position" onClose={() => setChoosing(false)}>
          <FenForm page="think" fen={fen} variant={variant} />
          <div class="row even">
            <LinkButton href={withRoute("think", { fen: startFen })}>The usual start</LinkButton>
            <LinkButton href={withRoute("analysis", tree ? { fen, variant } : {})}>Analysis board</LinkButton>
          </div>
          <ExampleList page="think" />
        </Dialog>
      )}
    </div>
  );
}
