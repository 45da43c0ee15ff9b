import { batch, type Signal, signal } from "@preact/signals";
import { request } from "../api/client";
import type { Color, PgnExport, Position } from "../api/wire";
import { maxGamePlies } from "../api/wire";
import type { Route } from "../learn/api";
import { fetchPosition, playMove } from "../learn/api";
import { checkpoint } from "../learn/place";
import { type Notes, readNotes, writeNotes } from "./notes";
import { mainLineResult, withResult } from "./result";
import { boardAddress, open, type SavedAnalysis, save } from "./saved";
import {
  addMove,
  cursorOf,
  detach,
  fromPgn,
  type GameTree,
  isMove,
  mainLineEnd,
  makeMainLine,
  nodeAt,
  pathTo,
  routeTo,
  type TreeNode,
  toPgn,
} from "./tree";

/** A game tree that is being explored, and the place in it that the board shows. */
export class Analysis {
  readonly tree: GameTree;
  readonly node: Signal<TreeNode>;
  readonly orientation: Signal<Color>;
  /** The tree is changed in place; this counts the changes, for whatever draws it. */
  readonly revision = signal(0);
  /** Whether the last change replaced something, which the history entry before this one still has. */
  readonly undoable: Signal<boolean>;

  /** Where the game that the tree's result belongs to stopped, unless that move has been deleted. */
  private playedTo: TreeNode | undefined;
  private readonly positions = new WeakMap<TreeNode, Position>();
  private lastPlay: Promise<unknown> = Promise.resolve();

  constructor({ pgn, cursor, orientation, playedTo, undoable = false }: SavedAnalysis) {
    this.tree = fromPgn(pgn);
    this.node = signal(nodeAt(this.tree, cursor));
    this.orientation = signal(orientation);
    this.undoable = signal(undoable);
    if (playedTo !== null) this.playedTo = playedTo ? nodeAt(this.tree, playedTo) : mainLineEnd(this.tree);
  }

  get route(): Route {
    return routeTo(this.tree, this.node.value);
  }

  get address(): string {
    return boardAddress(this.route, this.orientation.value);
  }

  save() {
    save({ ...this.saved(), undoable: this.undoable.value }, this.address);
  }

  /** Goes to the editor, the review or the board, taking the analysis along. */
  openIn(view: "#edit" | "#review" | "") {
    if (view) this.save();
    open(this.saved(), this.address + view);
  }

  private saved(): SavedAnalysis {
    return {
      pgn: toPgn(this.tree),
      cursor: cursorOf(this.node.value),
      orientation: this.orientation.value,
      playedTo: this.playedTo ? cursorOf(this.playedTo) : null,
    };
  }

  /** The main line's result. Only the server can tell whether its last position ends the game. */
  async result(abort: AbortSignal): Promise<string> {
    const end = mainLineEnd(this.tree);
    const isLongerThanAnyGame = pathTo(end).length > maxGamePlies;
    const position = isLongerThanAnyGame ? undefined : await this.position(end, abort);
    return mainLineResult(this.tree, this.playedTo, position?.result);
  }

  async pgn(abort: AbortSignal): Promise<string> {
    const body = withResult(this.tree, this.playedTo, await this.result(abort));
    return (await request<PgnExport>("pgn/export", { body, signal: abort })).pgn;
  }

  /** What the server has already said about node: its legal moves, result and opening. */
  knownPosition(node: TreeNode): Position | undefined {
    return this.positions.get(node);
  }

  async position(node: TreeNode, abort: AbortSignal): Promise<Position> {
    const position = this.positions.get(node) ?? (await fetchPosition(routeTo(this.tree, node), abort));
    this.positions.set(node, position);
    return position;
  }

  show(node: TreeNode | undefined) {
    if (node) this.node.value = node;
  }

  /** Plays a move, in UCI or SAN. Moves typed faster than the server answers are played in turn. */
  play(text: string): Promise<void> {
    const played = this.lastPlay.then(async () => {
      const parent = this.node.value;
      const { move, position } = await playMove(this.route, text);
      const known = parent.children.length;
      const child = addMove(parent, move);
      this.positions.set(child, position);
      // Undo would take the new move away too.
      if (parent.children.length > known) this.undoable.value = false;
      this.changed(this.node.value === parent ? child : this.node.value);
    });
    this.lastPlay = played.catch(() => {});
    return played;
  }

  promote() {
    this.keepForUndo();
    makeMainLine(this.node.value);
    this.changed(this.node.value);
  }

  /** Deletes the move on the board, and all that follows it. */
  deleteMove() {
    const node = this.node.value;
    if (!isMove(node)) return;
    this.keepForUndo();
    if (this.playedTo && pathTo(this.playedTo).includes(node)) this.playedTo = undefined;
    detach(node);
    this.changed(node.parent);
  }

  /** Replaces what is said of the move on the board. */
  annotate(notes: Notes) {
    const node = this.node.value;
    if (JSON.stringify(notes) === JSON.stringify(readNotes(this.tree, node))) return;
    this.keepForUndo();
    writeNotes(this.tree, node, notes);
    this.changed(node);
  }

  undo() {
    if (!this.undoable.value) return;
    // Or a second tap could leave the page.
    this.undoable.value = false;
    history.back();
  }

  private keepForUndo() {
    this.save();
    checkpoint();
    this.undoable.value = true;
  }

  private changed(shown: TreeNode) {
    batch(() => {
      this.revision.value++;
      this.node.value = shown;
    });
  }
}
