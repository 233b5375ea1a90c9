import type { Outline } from './outline.js';

/** An edge that is not upright, from left to right. */
interface Span {
  readonly leftX: number;
  readonly leftY: number;
  readonly rightX: number;
  readonly rightY: number;
}

/** A convex piece that may yet grow to the right, between a floor and a ceiling. */
interface Piece {
  readonly points: number[];
  floor: Span;
  ceiling: Span;
}

function spansOf({ xy, rings }: Outline): Span[] {
  const spans = rings.flatMap(({ corners }) =>
    corners.map((tail, i) => {
      const head = corners[(i + 1) % corners.length];
      const [left, right] = xy[2 * tail] < xy[2 * head] ? [tail, head] : [head, tail];
      return {
        leftX: xy[2 * left],
        leftY: xy[2 * left + 1],
        rightX: xy[2 * right],
        rightY: xy[2 * right + 1],
      };
    }),
  );
  return spans.filter((span) => span.leftX < span.rightX);
}

function heightAt({ leftX, leftY, rightX, rightY }: Span, x: number): number {
  return x === rightX ? rightY : leftY + ((x - leftX) / (rightX - leftX)) * (rightY - leftY);
}

function slopeOf({ leftX, leftY, rightX, rightY }: Span): number {
  return (rightY - leftY) / (rightX - leftX);
}

/** The two ends of an upright cut across a piece. */
function cutAt({ floor, ceiling }: Pick<Piece, 'floor' | 'ceiling'>, x: number): number[] {
  return [x, heightAt(floor, x), x, heightAt(ceiling, x)];
}

/**
 * Cuts an outline into convex pieces along upright lines through its corners, and returns the points of
 * each. Between two such lines, the edges in order of height are floors and ceilings by turns. That holds
 * however the rings touch, which ear clipping cannot be trusted with.
 */
export function cutIntoSlabs(outline: Outline): Float64Array[] {
  const waiting = spansOf(outline).sort((a, b) => b.leftX - a.leftX);
  const lines = [...new Set(waiting.flatMap((span) => [span.leftX, span.rightX]))].sort((a, b) => a - b);
  const done: Float64Array[] = [];
  let active: Span[] = [];
  /** The pieces that reach the current line, by where they meet it. */
  let open = new Map<string, Piece>();

  lines.forEach((x, line) => {
    const nextX = lines[line + 1];
    active = active.filter((span) => span.rightX > x);
    while (waiting.at(-1)?.leftX === x) active.push(waiting.pop() as Span);
    const gapBetween = (a: Span, b: Span): number =>
      heightAt(a, x) - heightAt(b, x) + (heightAt(a, nextX) - heightAt(b, nextX));
    active.sort(gapBetween);

    const stillOpen = new Map<string, Piece>();
    for (let i = 0; i < active.length; i += 2) {
      const bounds = { floor: active[i], ceiling: active[i + 1] };
      if (gapBetween(bounds.ceiling, bounds.floor) <= outline.rounding) continue;
      const cut = cutAt(bounds, x);
      let piece = open.get(cut.join());
      if (
        piece &&
        slopeOf(bounds.floor) >= slopeOf(piece.floor) &&
        slopeOf(bounds.ceiling) <= slopeOf(piece.ceiling)
      ) {
        open.delete(cut.join());
        if (piece.floor !== bounds.floor || piece.ceiling !== bounds.ceiling) piece.points.push(...cut);
      } else piece = { points: cut, ...bounds };
      // A piece that ends in a point cannot grow, so it gets a key that no cut has.
      const [, low, , high] = cutAt(bounds, nextX);
      stillOpen.set(low < high ? [nextX, low, nextX, high].join() : `${i}`, Object.assign(piece, bounds));
    }
    for (const piece of open.values()) done.push(Float64Array.from([...piece.points, ...cutAt(piece, x)]));
    open = stillOpen;
  });
  return done;
}
