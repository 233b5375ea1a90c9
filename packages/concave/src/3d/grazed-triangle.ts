/** The rounding in a point of the cut, beside the corners that it lies between: 4 steps of float64. */
const ROUNDING = 4 * Number.EPSILON;

/**
 * A triangle that a ray sees as a thin line: a sliver, one with no area, or one whose plane holds the ray. Its
 * corners cannot be weighed by area, so it is cut by the plane that holds the ray and crosses that line, and the
 * hit is found on the cut.
 */
export class GrazedTriangle {
  /** The corners, in a frame in which the ray is the z axis. */
  readonly sheared = new Float64Array(9);
  /** The z of the cut's two ends, and of the hit. */
  low = Infinity;
  high = Infinity;
  depth = Infinity;

  /** Returns whether the ray's line meets the triangle. In its plane, the hit is nearest to the ray's origin. */
  cut(): boolean {
    const { sheared } = this;
    const reachX = Math.max(Math.abs(sheared[0]), Math.abs(sheared[3]), Math.abs(sheared[6]));
    const reachY = Math.max(Math.abs(sheared[1]), Math.abs(sheared[4]), Math.abs(sheared[7]));
    const along = reachX >= reachY ? 0 : 1;
    const across = 1 - along;
    let low = Infinity;
    let high = -Infinity;
    let lowOffset = 0;
    let highOffset = 0;
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const fromSide = sheared[from + along];
      const toSide = sheared[to + along];
      let depth = sheared[to + 2];
      let offset = sheared[to + across];
      if (toSide !== 0) {
        if (fromSide === 0 || fromSide < 0 === toSide < 0) continue;
        depth = (sheared[from + 2] * toSide - depth * fromSide) / (toSide - fromSide);
        offset = (sheared[from + across] * toSide - offset * fromSide) / (toSide - fromSide);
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
    const isInPlane = Math.abs(lowOffset) + Math.abs(highOffset) <= ROUNDING * Math.min(reachX, reachY);
    const depth = isInPlane ? 0 : low + (high - low) * (lowOffset / (lowOffset - highOffset));
    this.low = low;
    this.high = high;
    this.depth = low === high ? low : Math.min(Math.max(depth, low), high);
    return low <= high;
  }
}
