// The public API of each dimension under one name, for tests that serve both.
import * as broad3d from '@carom/broad-phase';
import * as broad2d from '@carom/broad-phase/2d';
import * as concave3d from '@carom/concave';
import * as concave2d from '@carom/concave/2d';
import * as core3d from '@carom/core';
import * as core2d from '@carom/core/2d';
import * as math3d from '@carom/math';
import * as math2d from '@carom/math/2d';
import * as gjk3d from '@carom/narrow-phase-gjk-epa';
import * as gjk2d from '@carom/narrow-phase-gjk-epa/2d';
import * as sat3d from '@carom/narrow-phase-sat';
import * as sat2d from '@carom/narrow-phase-sat/2d';
import * as queries3d from '@carom/queries';
import * as queries2d from '@carom/queries/2d';
import * as shapes3d from '@carom/shapes';
import * as shapes2d from '@carom/shapes/2d';
import * as world3d from '@carom/world';
import * as world2d from '@carom/world/2d';

export const BOTH_DIMENSIONS = [
  {
    dimension: 3,
    math: math3d,
    core: core3d,
    shapes: shapes3d,
    broad: broad3d,
    sat: sat3d,
    gjk: gjk3d,
    concave: concave3d,
    queries: queries3d,
    world: world3d,
  },
  {
    dimension: 2,
    math: math2d,
    core: core2d,
    shapes: shapes2d,
    broad: broad2d,
    sat: sat2d,
    gjk: gjk2d,
    concave: concave2d,
    queries: queries2d,
    world: world2d,
  },
] as const;
