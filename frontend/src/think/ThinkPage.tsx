import "../learn/learn.css";
import "./think.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { engineHelp } from "../api/club";
import { useLoad } from "../api/useLoad";
import type { Algorithm, SearchNode } from "../api/wire";
import { startFen } from "../api/wire";
import { route } from "../app/router";
import { useTitle } from "../app/title";
import { readRoute, withRoute } from "../learn/api";
import { ExampleList } from "../learn/ExampleList";
import { FenForm } from "../learn/FenForm";
import { usePlace } from "../learn/place";
import { Button, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { Algorithms } from "./Algorithms";
import { Inspector, Terms } from "./Inspector";
import { fetchTree, type Located, type Search } from "./search";
import { TreeView } from "./TreeView";

/** Few enough moves to draw them all, and a best one that the plain search tries last, so ordering has something to gain. */
const smallFen = "7k/8/7p/6pP/6P1/5p2/6P1/7K w - - 0 1";

const depths = () => [2, 3].map((value) => ({ value, label: t("learn.depth", { depth: value }) }));

function Explorer({ search, root }: { search: Search; root: SearchNode }) {
  const top = { node: root, ancestors: [] };
  const [selected, setSelected] = useState<Located>(top);
  return (
    <div class="think-explorer">
      <div class="think-side">
        <Inspector at={selected} />
        <Terms evaluation={selected.node.evaluation} />
      </div>
      <section class="card think-tree" aria-label={t("think.gameTree")}>
        <p class="hint">{t("think.treeHint")}</p>
        <TreeView search={search} at={top} selected={selected.node} onSelect={setSelected} />
      </section>
    </div>
  );
}

export function ThinkPage() {
  useTitle(t("think.howTheComputerThinks"));
  const [{ fen, variant }] = useState(() => readRoute(new URLSearchParams(location.search), smallFen));
  const [algorithm, setAlgorithm] = usePlace<Algorithm>("algorithm", "alphabeta");
  const [depth, setDepth] = usePlace("depth", 2);
  const [choosing, setChoosing] = useState(false);

  const search = useMemo(() => ({ fen, variant, depth, algorithm }), [fen, variant, depth, algorithm]);
  const allowed = engineHelp.value;
  const {
    latest: tree,
    error,
    retry,
  } = useLoad(async (signal) => (allowed ? fetchTree(search, signal) : undefined), [search, allowed]);
  // Choosing the position that is already here does not make a new page.
  useEffect(() => setChoosing(false), [route.value]);
  const choose = () => setChoosing(true);

  function explorer() {
    if (!allowed) return <Notice icon="tree" title={t("learn.helpIsOff")} />;
    if (error) {
      return (
        <Notice icon="tree" title={t("think.failed")} text={error}>
          <Button variant="primary" onClick={choose}>
            {t("think.chooseAnother")}
          </Button>
          <Button onClick={retry}>{t("common.tryAgain")}</Button>
        </Notice>
      );
    }
    if (!tree) return <Loading text={t("think.searching")} />;
    // The last tree stays on the page until the next has come, so it keeps its own settings.
    const shown = { ...search, depth: tree.depth, algorithm: tree.algorithm };
    return <Explorer key={`${tree.algorithm} ${tree.depth}`} search={shown} root={tree.node} />;
  }

  return (
    <div class="page think">
      <div class="think-head">
        <header class="learn-intro">
          <h1>{t("think.howTheComputerThinks")}</h1>
          <p class="muted">{t("think.intro")}</p>
        </header>
        <div class="think-settings">
          <Choice<number>
            label={t("think.halfMovesToLookAhead")}
            options={depths()}
            value={depth}
            onChange={setDepth}
          />
          <Button icon="edit" onClick={choose}>
            {t("think.position")}
          </Button>
        </div>
      </div>
      {allowed && !error && (
        <Algorithms searches={tree?.searches} value={algorithm} onChange={setAlgorithm} />
      )}
      {explorer()}
      {choosing && (
        <Dialog title={t("think.chooseAPosition")} onClose={() => setChoosing(false)}>
          <FenForm page="think" fen={fen} variant={variant} />
          <div class="row even">
            <LinkButton href={withRoute("think", { fen: startFen })}>{t("common.theUsualStart")}</LinkButton>
            <LinkButton href={withRoute("analysis", tree ? { fen, variant } : {})}>
              {t("common.analysisBoard")}
            </LinkButton>
          </div>
          <ExampleList page="think" />
        </Dialog>
      )}
    </div>
  );
}
