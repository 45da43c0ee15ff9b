import "./editor.css";
import type { Role } from "@lichess-org/chessground/types";
import { useState } from "preact/hooks";
import { request } from "../api/client";
import { useLoad } from "../api/useLoad";
import type { Color, Position, Variant } from "../api/wire";
import { startFen } from "../api/wire";
import { announce, toastError } from "../app/announce";
import { Board } from "../board/Board";
import { PieceIcon } from "../board/PieceIcon";
import { opposite } from "../board/position";
import { GameLayout } from "../game/GameLayout";
import { colorName } from "../game/words";
import { withRoute } from "../learn/api";
import { checkpoint, usePlace } from "../learn/place";
import { colors } from "../room/state";
import { Button, classes } from "../ui/Button";
import { Checkbox, Choice, ErrorLine, TextField } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import {
  allowCastling,
  edit,
  mayCastle,
  place,
  readPlacement,
  readSetup,
  type Setup,
  writeSetup,
} from "./setup";

const turns = () => colors.map((value) => ({ value, label: colorName(value) }));
const roles: Record<string, Role> = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const castlingRights = {
  K: { color: "white", long: false },
  Q: { color: "white", long: true },
  k: { color: "black", long: false },
  q: { color: "black", long: true },
};
const emptyFen = "8/8/8/8/8/8/8/8 w - - 0 1";
const checkDelayMs = 150;

/** What a tap on the board does: "move", "erase", or place the piece with this FEN letter. */
type Tool = string;

function Palette({ tool, onChange }: { tool: Tool; onChange(tool: Tool): void }) {
  const rows = colors.flatMap((color) => [
    ...Object.entries(roles).map(([letter, role]) => ({
      value: color === "white" ? letter.toUpperCase() : letter,
      label: t("analysis.palettePiece", { color, piece: role }),
      picture: <PieceIcon color={color} role={role} />,
    })),
    color === "white"
      ? { value: "move", label: t("analysis.movePieces"), picture: <Icon name="move" /> }
      : { value: "erase", label: t("analysis.removePieces"), picture: <Icon name="trash" /> },
  ]);
  return (
    <fieldset class="editor-palette" aria-label={t("analysis.palette")}>
      {rows.map(({ value, label, picture }) => (
        <label key={value} class={classes("tile", value === tool && "chosen")} title={label}>
          {picture}
          <input
            type="radio"
            name="tool"
            aria-label={label}
            checked={value === tool}
            onChange={() => onChange(value)}
          />
        </label>
      ))}
    </fieldset>
  );
}

function toolHint(tool: Tool): string {
  if (tool === "move") return t("analysis.moveToolHint");
  return tool === "erase" ? t("analysis.eraseToolHint") : t("analysis.pieceToolHint");
}

export interface Draft {
  fen: string;
  variant: Variant;
  orientation: Color;
}

interface Props {
  start: Draft;
  /** The words on the button that finishes. */
  action: string;
  onDone(legal: Draft): void;
  onCancel(): void;
}

/** Sets up any position. The server says whether it is legal, and why not. */
export function Editor({ start, action, onDone, onCancel }: Props) {
  const [draft, setDraft] = usePlace("editor", start);
  const { fen, variant, orientation } = draft;
  const setFen = (fen: string) => setDraft({ ...draft, fen });
  const [tool, setTool] = useState<Tool>("move");
  const setup = readSetup(fen);
  const change = (next: Setup) => setFen(writeSetup(next));

  // Standard rules are named too, or the server would take castling rights as a sign of Chess960.
  const judge = (signal?: AbortSignal) =>
    request<Position>(withRoute("position", { fen: fen.trim() || emptyFen }, { variant }), { signal });
  const check = useLoad(judge, [fen, variant], checkDelayMs);
  const dropsRights = check.value && readSetup(check.value.fen).castling.length < setup.castling.length;

  function startOver(from: string) {
    if (from === fen) return;
    checkpoint();
    setFen(from);
  }

  function onSelect(square: string) {
    if (tool === "move") return;
    const next = place(setup, square, tool === "erase" ? null : tool);
    change(next);
    announce(t("analysis.squareChanged", { square, filled: !!next.pieces[square] }));
  }

  async function finish(event: Event) {
    event.preventDefault();
    try {
      const position = await judge();
      onDone({ ...draft, fen: position.fen });
    } catch (error) {
      toastError(error);
    }
  }

  return (
    <GameLayout
      title={t("analysis.positionEditor")}
      board={
        <Board
          fen={writeSetup(setup)}
          orientation={orientation}
          onSelect={onSelect}
          onEdit={
            tool === "move"
              ? (placement) => change(edit(setup, { pieces: readPlacement(placement) }))
              : undefined
          }
        />
      }
    >
      <section class="card stack editor-card" aria-label={t("analysis.pieces")}>
        <Palette tool={tool} onChange={setTool} />
        <p class="hint">{toolHint(tool)}</p>
        <div class="row even">
          <Button class="tall" icon="repeat" onClick={() => startOver(startFen)}>
            {t("analysis.usualStart")}
          </Button>
          <Button class="tall" icon="close" onClick={() => startOver(emptyFen)}>
            {t("analysis.clearBoard")}
          </Button>
          <Button
            class="tall"
            icon="flip"
            onClick={() => setDraft({ ...draft, orientation: opposite(orientation) })}
          >
            {t("common.flipBoard")}
          </Button>
        </div>
      </section>
      <form class="card stack editor-card" onSubmit={finish}>
        <Choice
          label={t("analysis.sideToMove")}
          options={turns()}
          value={setup.turn}
          onChange={(turn) => change(edit(setup, { turn }))}
        />
        <fieldset class="field">
          <legend>{t("analysis.mayStillCastle")}</legend>
          <div class="editor-castling">
            {Object.entries(castlingRights).map(([right, side]) => (
              <Checkbox
                key={right}
                label={t("analysis.castlingRight", side)}
                checked={mayCastle(setup, right)}
                onChange={(allowed) => change(allowCastling(setup, right, allowed))}
              />
            ))}
            <Checkbox
              label={t("analysis.chess960Rules")}
              checked={variant === "chess960"}
              onChange={(on) => setDraft({ ...draft, variant: on ? "chess960" : "standard" })}
            />
          </div>
          {dropsRights && <p class="hint">{t("analysis.castlingDropped")}</p>}
        </fieldset>
        <TextField
          label={t("common.fen")}
          spellcheck={false}
          autocapitalize="off"
          value={fen}
          onChange={setFen}
        />
        <ErrorLine text={check.error ?? ""} />
        <div class="row even">
          <Button onClick={onCancel}>{t("common.cancel")}</Button>
          <Button type="submit" variant="primary" aria-disabled={!!check.error}>
            {action}
          </Button>
        </div>
      </form>
    </GameLayout>
  );
}
