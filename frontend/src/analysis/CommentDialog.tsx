import { useState } from "preact/hooks";
import { withFigurines } from "../board/figurines";
import { moveName, nagText } from "../learn/notation";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/forms";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { type Notes, noNotes, readNotes, signs } from "./notes";
import { isMove, type TreeNode } from "./tree";

/** What was typed and not saved, so that a tap beside the dialog loses nothing. */
const drafts = new WeakMap<TreeNode, Notes>();

const signOptions = () => [
  { value: 0, label: t("analysis.noSign") },
  ...signs.map((value) => ({ value, label: nagText([value]) })),
];

/** Writes, changes or deletes what is said of the move on the board. */
export function CommentDialog({ analysis, onClose }: { analysis: Analysis; onClose(): void }) {
  const node = analysis.node.value;
  const saved = readNotes(analysis.tree, node);
  const [notes, setNotes] = useState(drafts.get(node) ?? saved);

  function change(part: Partial<Notes>) {
    drafts.set(node, { ...notes, ...part });
    setNotes({ ...notes, ...part });
  }

  function finish(final: Notes) {
    drafts.delete(node);
    analysis.annotate(final);
    onClose();
  }

  const field = (part: "before" | "after", label: string) => (
    <label class="field">
      <span class="hint">{label}</span>
      <textarea
        class="input comment-text"
        dir="auto"
        rows={4}
        autofocus={part === "after"}
        value={notes[part]}
        onInput={(event) => change({ [part]: event.currentTarget.value })}
      />
    </label>
  );

  return (
    <Dialog
      title={
        isMove(node)
          ? withFigurines(t("analysis.commentOn", { move: moveName(node) }))
          : t("analysis.commentOnGame")
      }
      onClose={onClose}
    >
      {saved.before && field("before", t("analysis.commentBefore"))}
      {field("after", t("analysis.yourComment"))}
      {isMove(node) && (
        <Choice
          label={t("analysis.sign")}
          options={signOptions()}
          columns={4}
          value={notes.sign}
          onChange={(sign) => change({ sign })}
        />
      )}
      <div class="row even">
        {(saved.before || saved.after) && (
          <Button onClick={() => finish({ ...noNotes, sign: notes.sign })}>
            {t("analysis.deleteComment")}
          </Button>
        )}
        <Button variant="primary" onClick={() => finish(notes)}>
          {t("analysis.save")}
        </Button>
      </div>
    </Dialog>
  );
}
