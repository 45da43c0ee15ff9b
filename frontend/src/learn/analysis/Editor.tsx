import type { Role } from "@lichess-org/chessground/types";
import { useState } from "preact/hooks";
import { announce, toastError } from "../../app/announce";
import { navigate } from "../../app/router";
import { Board } from "../../board/Board";
import { PieceIcon } from "../../board/PieceIcon";
import { opposite, startFen } from "../../board/position";
import { GameLayout } from "../../game/GameLayout";
import { colorName } from "../../game/words";
import { colors } from "../../room/state";
import { Button, classes } from "../../ui/Button";
import { Checkbox, Choice, ErrorLine, TextField } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { fetchPosition } from "../api";
import { useLoad } from "../useLoad";
import type { Analysis } from "./Analysis";
import { boardAddress } from "./saved";
import { allowCastling, edit, place, readPlacement, readSetup, type Setup, writeSetup } from "./setup";

const turns = colors.map((value) => ({ value, label: colorName(value) }));
const roles: Record<string, Role> = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const castlingRights = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
const emptyFen = "8/8/8/8/8/8/8/8 w - - 0 1";
const checkDelayMs = 150;

/** What a tap on the board does: "move", "erase", or place the piece with this FEN letter. */
type Tool = string;

function Palette({ tool, onChange }: { tool: Tool; onChange(tool: Tool): void }) {
  const rows = colors.flatMap((color) => [
    ...Object.entries(roles).map(([letter, role]) => ({
      value: color === "white" ? letter.toUpperCase() : letter,
      label: `${colorName(color)} ${role}`,
      picture: <PieceIcon color={color} role={role} />,
    })),
    color === "white"
      ? { value: "move", label: "Move pieces", picture: <Icon name="move" /> }
      : { value: "erase", label: "Remove pieces", picture: <Icon name="trash" /> },
  ]);
  return (
    <fieldset class="editor-palette" aria-label="What a tap on the board does">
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
  if (tool === "move") return "Drag pieces anywhere, or off the board. To add one, pick it above.";
  return tool === "erase"
    ? "Tap a piece to remove it."
    : "Tap a square to put it there, and again to take it away.";
}

/** Sets up any position. The server says whether it is legal, and why not. */
export function Editor({ analysis }: { analysis: Analysis }) {
  const [fen, setFen] = useState(analysis.node.value.fen);
  const [variant, setVariant] = useState(analysis.tree.variant);
  const [orientation, setOrientation] = useState(analysis.orientation.value);
  const [tool, setTool] = useState<Tool>("move");
  const setup = readSetup(fen);
  const change = (next: Setup) => setFen(writeSetup(next));

  const check = useLoad(
    (signal) => fetchPosition({ fen: fen.trim() || emptyFen, variant }, signal),
    [fen, variant],
    checkDelayMs,
  );
  const dropsRights = check.value && readSetup(check.value.fen).castling.length < setup.castling.length;

  function onSelect(square: string) {
    if (tool === "move") return;
    const next = place(setup, square, tool === "erase" ? null : tool);
    change(next);
    announce(`${square} ${next.pieces[square] ? "filled" : "emptied"}`);
  }

  async function finish(event: Event) {
    event.preventDefault();
    try {
      const position = await fetchPosition({ fen: fen.trim() || emptyFen, variant });
      navigate(boardAddress({ fen: position.fen, variant, moves: [] }, orientation));
    } catch (error) {
      toastError(error);
    }
  }

  return (
    <GameLayout
      title="Position editor"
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
      <section class="card stack editor-card" aria-label="Pieces">
        <Palette tool={tool} onChange={setTool} />
        <p class="hint">{toolHint(tool)}</p>
        <div class="row even">
          <Button class="tall" icon="repeat" onClick={() => setFen(startFen)}>
            Usual start
          </Button>
          <Button class="tall" icon="close" onClick={() => setFen(emptyFen)}>
            Clear board
          </Button>
          <Button class="tall" icon="flip" onClick={() => setOrientation(opposite(orientation))}>
            Flip board
          </Button>
        </div>
      </section>
      <form class="card stack editor-card" onSubmit={finish}>
        <Choice
          label="Side to move"
          options={turns}
          value={setup.turn}
          onChange={(turn) => change(edit(setup, { turn }))}
        />
        <fieldset class="field">
          <legend>May still castle</legend>
          <div class="editor-castling">
            {Object.entries(castlingRights).map(([right, label]) => (
              <Checkbox
                key={right}
                label={label}
                checked={setup.castling.includes(right)}
                onChange={(allowed) => change(allowCastling(setup, right, allowed))}
              />
            ))}
            <Checkbox
              label="Chess960 rules"
              checked={variant === "chess960"}
              onChange={(on) => setVariant(on ? "chess960" : "standard")}
            />
          </div>
          {dropsRights && (
            <p class="hint">Castling with a king or rook that is off its square will be left out.</p>
          )}
        </fieldset>
        <TextField label="FEN" spellcheck={false} autocapitalize="off" value={fen} onChange={setFen} />
        <ErrorLine text={check.error ?? ""} />
        <div class="row even">
          <Button onClick={() => analysis.openIn("")}>Cancel</Button>
          <Button type="submit" variant="primary" aria-disabled={!!check.error}>
            Analyse
          </Button>
        </div>
      </form>
    </GameLayout>
  );
}
