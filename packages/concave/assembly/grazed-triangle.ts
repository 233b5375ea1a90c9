// src/3d/grazed-triangle.ts, step for step. It explains the method.

const ROUNDING: f64 = 4 * f64.EPSILON;

/** The corners, nine doubles, in a frame in which the ray is the z axis. */
export const sheared = memory.data(9 * 8, 8);

/** The z of the cut's two ends. */
export let low: f64, high: f64;

function at(index: usize): f64 {
  return load<f64>(8 * index, sheared);
}

/** The z of the hit. There is none if `low` ends above `high`. */
export function cut(): f64 {
  const reachX = max(max(abs(at(0)), abs(at(3))), abs(at(6)));
  const reachY = max(max(abs(at(1)), abs(at(4))), abs(at(7)));
  const along: usize = reachX >= reachY ? 0 : 1;
  const across = 1 - along;
  low = Infinity;
  high = -Infinity;
  let lowOffset: f64 = 0;
  let highOffset: f64 = 0;
  for (let from: usize = 6, to: usize = 0; to < 9; from = to, to += 3) {
    const fromSide = at(from + along);
    const toSide = at(to + along);
    let depth = at(to + 2);
    let offset = at(to + across);
    if (toSide !== 0) {
      if (fromSide === 0 || fromSide < 0 === toSide < 0) continue;
      depth = (at(from + 2) * toSide - depth * fromSide) / (toSide - fromSide);
      offset = (at(from + across) * toSide - offset * fromSide) / (toSide - fromSide);
    }
    if (depth < low) {
      low = depth;
      lowOffset = offset;
    }
    if (depth > high) {
      high = depth;
      highOffset = offset;
    }
  }
  const isInPlane = abs(lowOffset) + abs(highOffset) <= ROUNDING * min(reachX, reachY);
  const depth: f64 = isInPlane ? 0 : low + (high - low) * (lowOffset / (lowOffset - highOffset));
  return low === high ? low : min(max(depth, low), high);
}
