// How much fits. Lengths are in ems of the wall, which is 96 by 54 of them on a 16:9 screen.

export interface Size {
  width: number;
  height: number;
}

export interface Grid {
  columns: number;
  columnGap: number;
  /** The side of a board, and the size of the names beside it. */
  side: number;
  text: number;
  /** The clocks have a line of their own, which leaves the names the whole width. */
  dense: boolean;
}

export const gap = 0.6;
const widestGap = 2;
const mostBoards = 32;
const smallestSide = 7.5;
const smallestText = 1.1;
const largestText = 2.4;
const denseBelow = 12;
const step = 0.05;

/** The height of the lines round a board, in ems of its text. wall.css gives each line the same. */
const linesHeight = (dense: boolean) => (dense ? 3 * 1.25 : 2 * 1.5);

function gridWith(side: number, { width, height }: Size) {
  const dense = side < denseBelow;
  const text = Math.min(largestText, Math.max(smallestText, side * 0.082));
  const fit = (room: number, each: number) => Math.floor((room + gap) / (each + gap));
  return {
    side,
    text,
    dense,
    columns: fit(width, side),
    rows: fit(height, side + text * linesHeight(dense)),
  };
}

/** How many boards go on one page. */
export function capacity(area: Size): number {
  const { columns, rows } = gridWith(smallestSide, area);
  return Math.min(mostBoards, Math.max(1, columns * rows));
}

/** The largest boards of which count fit, in rows that are as even as can be. */
export function gridFor(count: number, area: Size): Grid {
  for (let side = Math.min(area.width, area.height); ; side -= step) {
    const { columns, rows, ...grid } = gridWith(side, area);
    if (columns * rows < count && side > step) continue;
    const even = Math.ceil(count / Math.ceil(count / Math.max(1, columns)));
    return {
      ...grid,
      columns: even,
      columnGap: Math.max(gap, Math.min(widestGap, area.width / even - side)),
    };
  }
}

/** Items in the fewest pages of at most size, shared out so that the last is not nearly empty. */
export function pagesOf<T>(items: T[], size: number): T[][] {
  const count = Math.max(1, Math.ceil(items.length / Math.max(1, size)));
  const each = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, page) => items.slice(page * each, (page + 1) * each));
}
