import { useState } from "preact/hooks";
import { withFigurines } from "../board/figurines";
import { moveName } from "../learn/notation";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import type { IconName } from "../ui/Icon";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { CommentDialog } from "./CommentDialog";
import { isMainLine, isMove, lineFrom } from "./tree";

/** What can be done to the move on the board. Every button keeps its place from move to move. */
export function MoveActions({ analysis }: { analysis: Analysis }) {
  const [dialog, setDialog] = useState<"comment" | "delete">();
  const close = () => setDialog(undefined);
  const node = analysis.node.value;
  const following = lineFrom(node.children[0]).length;
  const remove = () => (following ? setDialog("delete") : analysis.deleteMove());

  const action = (icon: IconName, label: string, onClick: () => void, possible = true) => (
    <Button variant="quiet" class="tall" icon={icon} aria-disabled={!possible} onClick={onClick}>
      {label}
    </Button>
  );

  return (
    <div class="variation-actions">
      {action("edit", t("analysis.comment"), () => setDialog("comment"))}
      {action("check", t("analysis.makeMainLine"), () => analysis.promote(), !isMainLine(node))}
      {action("trash", t("analysis.deleteFromHere"), remove, isMove(node))}
      {action("undo", t("analysis.undo"), () => analysis.undo(), analysis.undoable.value)}
      {dialog === "comment" && <CommentDialog analysis={analysis} onClose={close} />}
      {dialog === "delete" && isMove(node) && (
        <Confirm
          title={withFigurines(t("analysis.deleteQuestion", { move: moveName(node) }))}
          text={t("analysis.deleteWarning", { count: following })}
          action={t("analysis.delete")}
          onConfirm={() => analysis.deleteMove()}
          onClose={close}
        />
      )}
    </div>
  );
}
