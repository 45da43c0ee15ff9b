import { useEffect, useRef, useState } from "preact/hooks";
import { errorText, hasCode } from "../api/client";
import { toast } from "../app/announce";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { useConfirmation } from "./Confirmation";
import { PieceIcon } from "./PieceIcon";
import { promotions } from "./PromotionChooser";
import { turnOf } from "./position";
import { alwaysQueen } from "./settings";
import { whyNot } from "./whyNot";

interface Props {
  /** The position that a move would be played in. */
  fen: string;
  /** Plays text, in SAN or UCI, or rejects with the server's ApiError. */
  onMove(text: string): Promise<unknown>;
  /** Asks before each move. */
  confirm?: boolean;
}

async function refusalText(fen: string, move: string, error: unknown): Promise<string> {
  if (!hasCode(error, "illegal_move")) return errorText(error);
  if (error.detail === "ambiguous") return t("board.ambiguousMove", { move });
  return sentences(t("board.illegalMove", { move }), await whyNot(fen, move));
}

function withPromotion(text: string, letter: string): string {
  const move = text.replace(/[=+#!?]+$/, "");
  return /^([a-h][1-8]){2}$/i.test(move) ? move + letter : `${move}=${letter.toUpperCase()}`;
}

/** A field for typing moves. It asks for the piece when a promotion names none. */
export function MoveInput({ fen, onMove, confirm }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [promoting, setPromoting] = useState<{ text: string; fen: string }>();
  const confirmation = useConfirmation(fen);
  useEffect(() => setPromoting((asked) => (asked?.fen === fen ? asked : undefined)), [fen]);

  async function play(text: string): Promise<void> {
    const input = field.current;
    if (!input || !text) return;
    // Emptied at once, so that the next move can be typed before the server answers.
    input.value = "";
    setPromoting(undefined);
    try {
      if (!confirm || (await confirmation.ask(t("board.confirmTyped", { move: text })))) await onMove(text);
    } catch (error) {
      if (hasCode(error, "illegal_move") && error.detail === "needs_promotion")
        return alwaysQueen.value ? play(withPromotion(text, "q")) : setPromoting({ text, fen });
      refusalText(fen, text, error).then(toast);
      if (input.value) return;
      input.value = text;
      input.select();
    }
  }

  return (
    <form
      class="inline-form"
      onSubmit={(event) => {
        event.preventDefault();
        play(field.current?.value.trim() ?? "");
      }}
    >
      <input
        ref={field}
        class="input"
        aria-label={t("board.typeAMove")}
        placeholder={t("board.moveExample")}
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck={false}
        maxLength={16}
      />
      <IconButton type="submit" icon="send" label={t("board.playTheTypedMove")} />
      {confirmation.bar}
      {promoting && (
        <Dialog title={t("board.promoteToWhichPiece")} onClose={() => setPromoting(undefined)}>
          <div class="row even">
            {promotions.map(({ letter, role }) => (
              <Button
                key={role}
                class="tall"
                autofocus={role === "queen"}
                onClick={() => play(withPromotion(promoting.text, letter))}
              >
                <PieceIcon color={turnOf(fen)} role={role} />
                {t("board.piece", { piece: role })}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </form>
  );
}
