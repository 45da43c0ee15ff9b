import { useEffect, useRef, useState } from "preact/hooks";
import { errorText, hasCode } from "../api/client";
import { toast } from "../app/announce";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { useConfirmation } from "./Confirmation";
import { leftToRight, moveText } from "./notation";
import { PieceIcon } from "./PieceIcon";
import { promotions } from "./PromotionChooser";
import { turnOf } from "./position";
import { alwaysQueen } from "./settings";
import { readTyped, withPromotion } from "./typing";
import { whyNot } from "./whyNot";

interface Props {
  /** The position that a move would be played in. */
  fen: string;
  /** Plays text, in SAN or UCI, or rejects with the server's ApiError. */
  onMove(text: string): Promise<unknown>;
  /** Asks before each move. */
  confirm?: boolean;
}

/** A move in English, and how it was typed. */
interface Typed {
  move: string;
  text: string;
}

async function refusalText(fen: string, { move, text }: Typed, error: unknown): Promise<string> {
  const quoted = { move: leftToRight(text) };
  if (!hasCode(error, "illegal_move")) return errorText(error);
  if (error.detail === "ambiguous") return t("board.ambiguousMove", quoted);
  return sentences(t("board.illegalMove", quoted), await whyNot(fen, move));
}

/** A field for typing moves. It asks for the piece when a promotion names none. */
export function MoveInput({ fen, onMove, confirm }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [promoting, setPromoting] = useState<Typed & { fen: string }>();
  const confirmation = useConfirmation(fen);
  useEffect(() => setPromoting((asked) => (asked?.fen === fen ? asked : undefined)), [fen]);

  function giveBack(text: string) {
    const input = field.current;
    if (!input || input.value) return;
    input.value = text;
    input.select();
  }

  async function play(typed: Typed): Promise<void> {
    setPromoting(undefined);
    try {
      const question = t("board.confirmTyped", { move: moveText(typed.move) });
      if (!confirm || (await confirmation.ask(question))) await onMove(typed.move);
    } catch (error) {
      if (hasCode(error, "illegal_move") && error.detail === "needs_promotion")
        return alwaysQueen.value ? promote(typed, "q") : setPromoting({ ...typed, fen });
      refusalText(fen, typed, error).then(toast);
      giveBack(typed.text);
    }
  }

  const promote = ({ move, text }: Typed, piece: string) => play({ move: withPromotion(move, piece), text });

  function submit(event: Event) {
    event.preventDefault();
    const input = field.current;
    const text = input?.value.trim();
    if (!input || !text) return;
    // Emptied at once, so that the next move can be typed before the server answers.
    input.value = "";
    const reading = readTyped(text, fen);
    if ("move" in reading) {
      play({ ...reading, text });
    } else {
      toast(reading.refusal);
      giveBack(text);
    }
  }

  return (
    <form class="inline-form" onSubmit={submit}>
      <input
        ref={field}
        class="input typed-move"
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
                onClick={() => promote(promoting, letter)}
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
