import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Color, Key, MoveMetadata } from "@lichess-org/chessground/types";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce, toast } from "../app/announce";
import { reducedMotion } from "../app/preferences";
import { listText } from "../words/format";
import { t } from "../words/say";
import { useAttempts } from "./attempts";
import { useConfirmation } from "./Confirmation";
import { destinations, gesturesFor } from "./moves";
import { PromotionChooser } from "./PromotionChooser";
import { plyOf, squaresOf, turnOf } from "./position";
import { Squares } from "./Squares";
import { alwaysQueen, confirmMoves } from "./settings";
import { forgetRefusal, refusal, whyNot } from "./whyNot";

export type { DrawShape };

export interface BoardProps {
  fen: string;
  orientation?: Color;
  /** The moves that may be made, in UCI. With none, the board is locked. */
  legal?: readonly string[];
  lastMove?: string;
  check?: boolean;
  shapes?: DrawShape[];
  /** The side that may choose a move during the other's turn. */
  premoveFor?: Color;
  /** The piece stays where it was put until this settles; the board then shows fen again. */
  onMove?(uci: string): unknown;
  /** Asks before each move, whatever the person has chosen. */
  confirm?: boolean;
  /** Asks what a pawn becomes, whatever the person has chosen. */
  choosePromotion?: boolean;
  /** Hears of a move that was tried and is not in legal. */
  onRefused?(from: Key, to: Key): void;
  /** Unless it is false, the board says and draws why the rules forbid such a move. */
  explain?: boolean;
  /** More for a screen reader to say of a square. */
  noteOf?(square: Key): string | undefined;
  /** Lets any piece go anywhere, or off the board, and is given the FEN's first field. */
  onEdit?(placement: string): void;
  onSelect?(square: Key): void;
  /** Drawn over the board. */
  children?: ComponentChildren;
}

export function Board(given: BoardProps) {
  const confirm = given.confirm || confirmMoves.value;
  // A premove would go unconfirmed.
  const props = confirm ? { ...given, confirm, premoveFor: undefined } : given;
  const { fen, orientation = "white", legal = [], lastMove, check, shapes, premoveFor, onEdit } = props;
  const frame = useRef<HTMLDivElement>(null);
  const mount = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>();
  // chessground keeps the handlers that it was made with, and calls them a moment late.
  const latest = useRef(props);
  latest.current = props;
  const shownFen = useRef(fen);
  /** The position in which a move was made that onMove has not settled yet. */
  const heldFen = useRef<string>();
  const premove = useRef<string>();
  /** The two squares of a promotion that waits for its piece. */
  const [promoting, setPromoting] = useState<string>();
  const confirmation = useConfirmation(`${fen} ${legal.length}`);
  const attempts = useAttempts(ground, onAttempt);

  function showPosition() {
    const { fen, legal = [], lastMove, check = false, premoveFor, onEdit } = latest.current;
    const turn = turnOf(fen);
    ground.current?.set({
      fen,
      check,
      turnColor: turn,
      lastMove: lastMove ? squaresOf(lastMove) : undefined,
      autoCastle: !onEdit,
      movable: {
        free: !!onEdit,
        color: onEdit ? "both" : legal.length > 0 ? turn : premoveFor,
        dests: destinations(gesturesFor(fen, legal)),
      },
      premovable: { enabled: !!premoveFor },
      draggable: { deleteOnDropOff: !!onEdit },
    });
  }

  /** Plays the gesture if it is legal, keeps it if it is a premove, and else takes it back. */
  async function submit(gesture: string) {
    const { fen, legal = [], premoveFor, confirm } = latest.current;
    const uci = gesturesFor(fen, legal).get(gesture);
    if (premoveFor && (heldFen.current || premoveFor !== turnOf(fen))) {
      premove.current = gesture;
      return;
    }
    if (!uci) return showPosition();
    heldFen.current = fen;
    try {
      const [from, to] = squaresOf(gesture);
      if (!confirm || (await confirmation.ask(t("board.confirmSquares", { from, to }))))
        await latest.current.onMove?.(uci);
    } finally {
      // One frame lets the parent draw the move's outcome first, so the piece does not flick back.
      requestAnimationFrame(() => {
        if (heldFen.current !== fen) return;
        heldFen.current = undefined;
        withdraw();
      });
    }
  }

  function onGesture(from: Key, to: Key, how?: Pick<MoveMetadata, "ctrlKey">) {
    if (latest.current.onEdit) return;
    // A premoved piece is still on its first square, and a moved one is on its second.
    const { pieces } = ground.current?.state ?? {};
    const piece = pieces?.get(from) ?? pieces?.get(to);
    if (piece?.role !== "pawn" || !/[18]$/.test(to)) submit(from + to);
    else if (alwaysQueen.value && !how?.ctrlKey && !latest.current.choosePromotion) submit(`${from}${to}q`);
    else setPromoting(from + to);
  }

  async function onAttempt(from: Key, to: Key) {
    if (legal.length === 0 || heldFen.current || ground.current?.state.movable.dests?.get(from)?.includes(to))
      return;
    props.onRefused?.(from, to);
    const reason = props.explain !== false && (await whyNot(fen, from + to));
    if (reason) toast(reason);
  }

  function forgetPremove() {
    premove.current = undefined;
    ground.current?.cancelPremove();
  }

  /** Takes back whatever has been begun and not sent. */
  function withdraw() {
    setPromoting(undefined);
    forgetPremove();
    if (!heldFen.current) showPosition();
  }

  function onTouch(event: PointerEvent) {
    // chessground remembers where the board is, and is not told when the page shifts around it.
    ground.current?.state.dom.bounds.clear();
    // It also cancels the event, which would leave a text field holding the keyboard.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // The other button draws arrows, which may help to decide.
    if (event.button === 0) confirmation.withdraw();
    forgetRefusal();
    attempts.onPointerDown(event);
  }

  function selectByKeyboard(square: Key) {
    forgetRefusal();
    attempts.pick(square);
    ground.current?.selectSquare(square);
    const { selected, movable, premovable } = ground.current?.state ?? {};
    if (selected !== square || onEdit) return;
    const targets = premovable?.dests ?? movable?.dests?.get(square) ?? [];
    announce(t("board.selected", { square, count: targets.length, targets: listText(targets) }));
  }

  useLayoutEffect(() => {
    if (!mount.current || !frame.current) return undefined;
    const config: Config = {
      fen,
      orientation,
      coordinates: false,
      disableContextMenu: true,
      addDimensionsCssVarsTo: frame.current,
      animation: { duration: 180 },
      movable: { events: { after: onGesture } },
      premovable: {
        events: {
          set: onGesture,
          unset() {
            if (!ground.current?.state.premovable.current) premove.current = undefined;
          },
        },
      },
      events: {
        select: (square) => latest.current.onSelect?.(square),
        change() {
          if (!latest.current.onEdit || !ground.current) return;
          latest.current.onEdit(ground.current.getFen());
        },
      },
    };
    ground.current = Chessground(mount.current, config);
    return () => ground.current?.destroy();
  }, []);

  const animated = !reducedMotion.value;
  useLayoutEffect(() => {
    ground.current?.set({ animation: { enabled: animated } });
    ground.current?.set({ orientation });
  }, [orientation, animated]);

  useLayoutEffect(() => {
    const moved = fen !== shownFen.current;
    // A premove outlives the echo of one's own move, and is set off only by the reply to it:
    // never by a takeback, or a step through the moves.
    const pliesOn = plyOf(fen) - plyOf(shownFen.current) - (heldFen.current ? 1 : 0);
    const echoed = !!premoveFor && moved && !!heldFen.current && pliesOn === 0;
    const replied = turnOf(fen) === premoveFor && pliesOn === 1;
    const planned = premove.current;
    shownFen.current = fen;
    if (moved) heldFen.current = undefined;
    if ((moved && !echoed) || !premoveFor) forgetPremove();
    if (!premoveFor && !onEdit && (moved || legal.length === 0)) ground.current?.cancelMove();
    const mayStillPromote = echoed || ((replied || !moved) && legal.includes(`${promoting}q`));
    if (!mayStillPromote) setPromoting(undefined);
    if (!heldFen.current) showPosition();

    if (replied && planned && gesturesFor(fen, legal).has(planned)) {
      ground.current?.move(...squaresOf(planned));
      ground.current?.set({ movable: { dests: new Map() } });
      submit(planned);
    }
  }, [fen, legal.join(), lastMove, check, premoveFor, !onEdit]);

  const why = refusal.value?.fen === fen ? refusal.value.shapes : undefined;
  useLayoutEffect(() => ground.current?.setAutoShapes([...(shapes ?? []), ...(why ?? [])]), [shapes, why]);
  useLayoutEffect(() => forgetRefusal, [fen]);

  return (
    <>
      <div ref={frame} class="board" data-locked={legal.length === 0 && !premoveFor && !onEdit}>
        <Squares fen={fen} orientation={orientation} noteOf={props.noteOf} onSelect={selectByKeyboard} />
        <div
          ref={mount}
          aria-hidden="true"
          onPointerDownCapture={onTouch}
          onPointerUpCapture={attempts.onPointerUp}
        />
        {promoting && (
          <PromotionChooser
            square={squaresOf(promoting)[1]}
            orientation={orientation}
            onCancel={withdraw}
            onChoose={(letter) => {
              setPromoting(undefined);
              submit(promoting + letter);
            }}
          />
        )}
        {props.children && <div class="board-overlay">{props.children}</div>}
      </div>
      {confirmation.bar}
    </>
  );
}
