import { useState } from "preact/hooks";
import { request } from "../../api/client";
import { turnOf } from "../../board/position";
import type { Opponent } from "../../setup/form";
import { NewGameDialog } from "../../setup/NewGameDialog";
import { inviteLink } from "../../share/address";
import { Button, LinkButton } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { Loading } from "../../ui/Notice";
import { withRoute } from "../api";
import { ExampleList } from "../ExampleList";
import { Failure } from "../Failure";
import { FenForm } from "../FenForm";
import { PgnDownload } from "../PgnDownload";
import { useLoad } from "../useLoad";
import type { Analysis } from "./Analysis";
import { toPgn } from "./tree";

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

function ShareDialog({ analysis, onClose }: { analysis: Analysis; onClose(): void }) {
  const exported = useLoad(
    (signal) => request<{ pgn: string }>("pgn/export", { body: toPgn(analysis.tree), signal }),
    [],
  );
  const pgn = exported.value?.pgn;
  return (
    <Dialog title="Share" onClose={onClose}>
      <Shared label="Link to this position" action="Copy link" text={inviteLink(analysis.address)} />
      <Shared label="This position as FEN" action="Copy FEN" text={analysis.node.value.fen} />
      <Failure of={exported} />
      {!exported.done && <Loading />}
      {pgn && (
        <>
          <label class="field">
            <span class="hint">All the moves as PGN</span>
            <textarea class="input pgn-text" rows={6} readOnly value={pgn} />
          </label>
          <div class="row even">
            <CopyButton text={pgn} label="Copy PGN" />
            <PgnDownload pgn={pgn} name="analysis" label="Download" />
          </div>
        </>
      )}
    </Dialog>
  );
}

/** What can be done with the position on the board, and other positions to start from. */
export function Tools({ analysis, over }: { analysis: Analysis; over: boolean }) {
  const [dialog, setDialog] = useState<"share" | "play" | Opponent>();
  const close = () => setDialog(undefined);
  const node = analysis.node.value;
  const here = { fen: node.fen, variant: analysis.tree.variant };
  const hasMoves = analysis.tree.root.children.length > 0;

  return (
    <>
      <section class="card stack analysis-tools" aria-label="Tools">
        <Button variant="primary" icon="play" disabled={over} onClick={() => setDialog("play")}>
          Play from here
        </Button>
        <div class="analysis-tool-grid">
          <Button class="tall" icon="edit" onClick={() => analysis.openIn("#edit")}>
            Edit position
          </Button>
          <Button class="tall" icon="link" onClick={() => setDialog("share")}>
            Share
          </Button>
          <Button class="tall" icon="chart" disabled={!hasMoves} onClick={() => analysis.openIn("#review")}>
            Review game
          </Button>
          <LinkButton class="tall" icon="tree" href={withRoute("think", here)}>
            Search tree
          </LinkButton>
        </div>
        <FenForm page="analysis" {...here} />
      </section>
      <section class="card flush grow analysis-examples">
        <h2 class="opening">Examples to start from</h2>
        <ExampleList page="analysis" />
      </section>
      {dialog === "share" && <ShareDialog analysis={analysis} onClose={close} />}
      {dialog === "play" && (
        <Dialog title="Play from here" onClose={close}>
          <Button icon="computer" autofocus onClick={() => setDialog("computer")}>
            Against the computer
          </Button>
          <Button icon="friends" onClick={() => setDialog("friend")}>
            Against a friend
          </Button>
          <LinkButton icon="eye" href={withRoute("watch", here)}>
            Let the computer play both sides
          </LinkButton>
        </Dialog>
      )}
      {(dialog === "computer" || dialog === "friend") && (
        <NewGameDialog opponent={dialog} preset={{ ...here, color: turnOf(node.fen) }} onClose={close} />
      )}
    </>
  );
}
