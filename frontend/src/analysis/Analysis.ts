import { batch, type Signal, signal } from "@preact/signals";
import type { Color, Position } from "../api/wire";
import type { Route } from "../learn/api";
import { fetchPosition, playMove } from "../learn/api";
import { boardAddress, open, type SavedAnalysis, save } from "./saved";
import {
  addMove,
  detach,
  fromPgn,
  type GameTree,
  isMove,
  makeMainLine,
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

  private readonly positions = new WeakMap<TreeNode, Position>();
  private lastPlay: Promise<unknown> = Promise.resolve();

  constructor({ pgn, cursor, orientation }: SavedAnalysis) {
    this.tree = fromPgn(pgn);
    this.node = signal(cursor.reduce((node, index) => node.children[index] ?? node, this.tree.root));
    this.orientation = signal(orientation);
  }

  get route(): Route {
    return routeTo(this.tree, this.node.value);
  }

  get address(): string {
    return boardAddress(this.route, this.orientation.value);
  }

  save() {
    save(this.saved(), this.address);
  }

  /** Goes to the editor, the review or the board, taking the analysis along. */
  openIn(view: "#edit" | "#review" | "") {
    if (view) this.save();
    open(this.saved(), this.address + view);
  }

  private saved(): SavedAnalysis {
    const cursor = pathTo(this.node.value).map((move) => move.parent.children.indexOf(move));
    return { pgn: toPgn(this.tree), cursor, orientation: this.orientation.value };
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
      const child = addMove(parent, move);
      this.positions.set(child, position);
      this.changed(this.node.value === parent ? child : this.node.value);
    });
    this.lastPlay = played.catch(() => {});
    return played;
  }

  promote() {
    makeMainLine(this.node.value);
    this.changed(this.node.value);
  }

  /** Deletes the move on the board, and all that follows it. */
  deleteMove() {
    const node = this.node.value;
    if (!isMove(node)) return;
    detach(node);
    this.changed(node.parent);
  }

  private changed(shown: TreeNode) {
    batch(() => {
      this.revision.value++;
      this.node.value = shown;
    });
  }
}
