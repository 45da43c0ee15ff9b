import { useLoad } from "../api/useLoad";
import { PgnDownload } from "../learn/PgnDownload";
import { AccessCodeNote } from "../share/ShareLink";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { ErrorLine } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { t } from "../words/say";
import type { Analysis } from "./Analysis";
import { shareLink } from "./link";
import { cursorOf } from "./tree";

function Shared({ label, action, text }: { label: string; action: string; text: string }) {
  return (
    <div class="inline-form">
      <label class="field">
        <span class="hint">{label}</span>
        <input class="input" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton text={text} label={action} />
    </div>
  );
}

/** The whole analysis as a link and as PGN, and the position on the board as FEN. */
export function ShareDialog({ analysis, onClose }: { analysis: Analysis; onClose(): void }) {
  const node = analysis.node.value;
  const exported = useLoad(async (signal, show: (value: { pgn: string; link?: string }) => void) => {
    const pgn = await analysis.pgn(signal);
    // Should this browser be unable to make the link, the PGN is still there.
    show({ pgn });
    const link = await shareLink({ pgn, cursor: cursorOf(node), orientation: analysis.orientation.value });
    return { pgn, link };
  }, []);
  const { pgn, link } = exported.value ?? {};
  return (
    <Dialog title={t("common.share")} onClose={onClose}>
      {!exported.done && <Loading />}
      <Failure of={exported} />
      {link && (
        <>
          <Shared label={t("analysis.link")} action={t("common.copyLink")} text={link} />
          <p class="hint">{t("analysis.linkHint")}</p>
          <AccessCodeNote link={link} />
        </>
      )}
      {exported.done && !exported.error && !link && <ErrorLine text={t("analysis.linkTooLong")} />}
      {exported.done && pgn && (
        <>
          <label class="field">
            <span class="hint">{t("analysis.pgnLabel")}</span>
            <textarea class="input pgn-text" rows={5} readOnly value={pgn} />
          </label>
          <div class="row even">
            <CopyButton text={pgn} label={t("analysis.copyPgn")} />
            <PgnDownload pgn={pgn} name="analysis" label={t("analysis.download")} />
          </div>
        </>
      )}
      <Shared label={t("analysis.thisPositionAsFen")} action={t("analysis.copyFen")} text={node.fen} />
    </Dialog>
  );
}
