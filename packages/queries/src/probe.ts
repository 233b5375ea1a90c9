import type { ConvexShape, Dimension, Polyhedron, Pose } from '@carom/core/internal';
import { Placement } from './placement.js';
import type { Space } from './space.js';

/** A point as a posed shape, so that point queries can run as pair queries. Write its `position`. */
export class Probe<D extends Dimension> {
  readonly shape: ConvexShape<D>;
  readonly pose: Pose<D>;
  readonly position: Float64Array;

  constructor(space: Space<D>) {
    const polytope: Polyhedron = {
      vertices: new Float64Array(space.dimension),
      planes: new Float64Array(0),
      halfExtents: undefined,
      faceStarts: new Int32Array(1),
      faceVertices: new Int32Array(0),
      edges: new Int32Array(0),
      vertexStarts: new Int32Array(2),
      vertexEdges: new Int32Array(0),
    };
    // A fresh part holds a point.
    this.shape = {
      ...space.createPart().shape,
      polytope,
      boundingBall: new Float64Array(space.dimension + 1),
    };
    this.pose = new Placement(space).pose;
    this.position = this.pose.position;
  }
}
