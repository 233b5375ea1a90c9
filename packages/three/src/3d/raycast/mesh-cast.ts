// One ray against one mesh or instance. A tree picks the faces near the ray, and `FaceTest` judges them.
import { TriangleRay, type TriangleVisitor, walkMesh } from '@carom/concave/internal/3d';
import {
  type GeometryGroup,
  type Intersection,
  type Material,
  Matrix3,
  Matrix4,
  type Mesh,
  Ray,
  type Raycaster,
  Vector3,
} from 'three';
import { isDeformed } from '../geometry/deformation.js';
import { cornerCountOf } from '../geometry/triangles.js';
import { FaceTest } from './face-test.js';
import { shapeOf, treeFor } from './trees.js';

/** A walk goes this much past the last distance that counts, beside that and the origin, to cover their rounding. */
const SLACK = 1e-9;

/** So few faces take less time to test than a walk takes to start. */
const MAX_FACES_WITHOUT_TREE = 4;

const inverse = /* @__PURE__ */ new Matrix4();
const linear = /* @__PURE__ */ new Matrix3();
const localRay = /* @__PURE__ */ new Ray();
const step = /* @__PURE__ */ new Vector3();
const treeRay = /* @__PURE__ */ new TriangleRay();

/** Some corners of a geometry, as in its `drawRange`. */
type Span = Pick<GeometryGroup, 'start' | 'count'>;

interface Found {
  readonly hit: Intersection;
  /** It rises by group and then by corner, which is how three comes to its hits. */
  readonly rank: number;
}

/** Under one material, groups mean nothing, and all is as if in this one. */
const ONE_GROUP: readonly GeometryGroup[] = [{ start: 0, count: Infinity, materialIndex: 0 }];

export class MeshCast implements TriangleVisitor {
  private readonly test: FaceTest;
  private readonly raycaster: Raycaster;
  private readonly material: Material | Material[];
  private readonly groups: readonly GeometryGroup[];
  private readonly cornerCount: number;
  private readonly start: number;
  private readonly end: number;
  /** The corner at which the tree's first triangle starts. */
  private treeStart = 0;
  private readonly found: Found[] = [];
  private nearest = Infinity;

  constructor(mesh: Mesh, matrix: Matrix4, range: Span, raycaster: Raycaster) {
    const { geometry, material } = mesh;
    localRay.copy(raycaster.ray).applyMatrix4(inverse.copy(matrix).invert());
    this.test = new FaceTest(mesh, isDeformed(mesh), matrix, raycaster, localRay);
    this.raycaster = raycaster;
    this.material = material;
    this.groups = Array.isArray(material) ? geometry.groups : ONE_GROUP;
    this.cornerCount = cornerCountOf(geometry);
    this.start = Math.max(range.start, 0);
    this.end = Math.min(range.start + range.count, this.cornerCount) | 0;
  }

  /** Appends the hits. */
  run(out: Intersection[]): void {
    if (this.start >= this.end) return;
    if (!this.walkTree()) this.testAll();
    const { found } = this;
    if (found.length > 1) found.sort(byRank);
    for (let i = 0; i < found.length; i++) out.push(found[i].hit);
  }

  visit(_: TriangleRay, triangle: number): void {
    const { groups } = this;
    const corner = this.treeStart + 3 * triangle;
    if (corner < this.start || corner >= this.end) return;
    for (let i = 0; i < groups.length; i++) {
      if (corner >= groups[i].start && corner < groups[i].start + groups[i].count) this.testFace(i, corner);
    }
  }

  /** Returns false if its faces have no tree: they are few, start in mid-triangle, or have a NaN vertex. */
  private walkTree(): boolean {
    const { mesh, isMoved } = this.test;
    const { start, end, groups } = this;
    if (end - start <= 3 * MAX_FACES_WITHOUT_TREE || start % 3 !== 0) return false;
    for (let i = 0; i < groups.length; i++) if (groups[i].start % 3 !== 0) return false;
    // three counts a face whose first corner is in range.
    const tree = treeFor(mesh, start, 3 * Math.ceil(end / 3), isMoved);
    const shape = shapeOf(tree, mesh, isMoved);
    if (shape === undefined) return false;
    this.treeStart = tree.ranges[0][0];
    localRay.origin.toArray(treeRay.origin);
    localRay.direction.toArray(treeRay.direction);
    this.limitWalk();
    walkMesh(treeRay, shape, this);
    return true;
  }

  private testAll(): void {
    for (let group = 0; group < this.groups.length; group++) {
      const { start, count } = this.groups[group];
      const end = Math.min(start + count, this.end);
      for (let corner = Math.max(start, this.start); corner < end; corner += 3) this.testFace(group, corner);
    }
  }

  private testFace(group: number, corner: number): void {
    const { test, found } = this;
    const materialIndex = this.groups[group].materialIndex as number;
    const material = Array.isArray(this.material) ? this.material[materialIndex] : this.material;
    if (!material || !test.hits(corner, material)) return;
    const rank = group * this.cornerCount + corner;
    if (this.raycaster.firstHitOnly !== true) found.push({ hit: test.describe(corner, materialIndex), rank });
    else if (test.distance < this.nearest || (test.distance === this.nearest && rank < found[0].rank)) {
      found[0] = { hit: test.describe(corner, materialIndex), rank };
      this.nearest = test.distance;
      this.limitWalk();
    }
  }

  /** Ends the walk at the last distance that counts, carried from the world into the geometry's frame. */
  private limitWalk(): void {
    const { far, ray } = this.raycaster;
    const distance = Math.min(far, this.nearest);
    step.copy(localRay.direction).applyMatrix3(linear.setFromMatrix4(this.test.matrix));
    treeRay.time = (distance + SLACK * (distance + ray.origin.manhattanLength())) / step.length();
  }
}

function byRank(a: Found, b: Found): number {
  return a.rank - b.rank;
}
