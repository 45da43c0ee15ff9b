import { useState } from "preact/hooks";
import { NewGameDialog } from "../app/features";
import { turnOf } from "../board/position";
import { withRoute } from "../learn/api";
import { ExampleList } from "../learn/ExampleList";
import { FenForm } from "../learn/FenForm";
import type { Opponent } from "../setup/form";
import { Button, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { ShareDialog } from "./ShareDialog";

/** What can be done with the position on the board, and other positions to start from. */
export function Tools({ analysis, over }: { analysis: Analysis; over: boolean }) {
  const [dialog, setDialog] = useState<"share" | "play" | Opponent>();
  const close = () => setDialog(undefined);
  const node = analysis.node.value;
  const here = { fen: node.fen, variant: analysis.tree.variant };
  const hasMoves = analysis.tree.root.children.length > 0;

  return (
    <>
      <section class="card stack analysis-tools" aria-label={t("analysis.tools")}>
        <Button variant="primary" icon="play" disabled={over} onClick={() => setDialog("play")}>
          {t("analysis.playFromHere")}
        </Button>
        <div class="analysis-tool-grid">
          <Button class="tall" icon="edit" onClick={() => analysis.openIn("#edit")}>
            {t("analysis.editPosition")}
          </Button>
          <Button class="tall" icon="link" onClick={() => setDialog("share")}>
            {t("common.share")}
          </Button>
          <Button class="tall" icon="chart" disabled={!hasMoves} onClick={() => analysis.openIn("#review")}>
            {t("analysis.reviewGame")}
          </Button>
          <LinkButton class="tall" icon="tree" href={withRoute("think", here)}>
            {t("analysis.searchTree")}
          </LinkButton>
        </div>
        <FenForm page="analysis" {...here} />
      </section>
      <section class="card flush grow analysis-examples">
        <h2 class="opening">{t("analysis.examplesToStartFrom")}</h2>
        <ExampleList page="analysis" />
      </section>
      {dialog === "share" && <ShareDialog analysis={analysis} onClose={close} />}
      {dialog === "play" && (
        <Dialog title={t("analysis.playFromHere")} onClose={close}>
          <Button icon="computer" autofocus onClick={() => setDialog("computer")}>
            {t("common.againstTheComputer")}
          </Button>
          <Button icon="friends" onClick={() => setDialog("friend")}>
            {t("analysis.againstAFriend")}
          </Button>
          <LinkButton icon="eye" href={withRoute("watch", here)}>
            {t("analysis.watchFromHere")}
          </LinkButton>
        </Dialog>
      )}
      {(dialog === "computer" || dialog === "friend") && (
        <NewGameDialog opponent={dialog} preset={{ ...here, color: turnOf(node.fen) }} onClose={close} />
      )}
    </>
  );
}
