// One ray against one mesh or instance. A tree picks the faces near the ray, and `FaceTest` judges them.
import { TriangleRay, type TriangleVisitor, walkMesh } from '@carom/concave/internal/3d';
import {
  type GeometryGroup,
  type Intersection,
  type Material,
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

const inverse = /* @__PURE__ */ new Matrix4();
const localRay = /* @__PURE__ */ new Ray();
const step = /* @__PURE__ */ new Vector3();
const treeRay = /* @__PURE__ */ new TriangleRay();

/** Some corners of a geometry, as in its `drawRange`. */
type Span = Pick<GeometryGroup, 'start' | 'count'>;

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
  /** The world's length for a unit along `localRay`. */
  private readonly stretch: number;
  /** Each hit as `group * cornerCount + corner`, which rises in the order in which three finds them. */
  private readonly found: number[] = [];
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
    this.stretch =
      raycaster.ray.direction.length() /
      step
        .copy(raycaster.ray.direction)
        .applyMatrix4(inverse.setPosition(0, 0, 0))
        .length();
  }

  /** Appends the hits. */
  run(out: Intersection[]): void {
    if (this.start >= this.end) return;
    if (!this.walkTree()) this.testAll();
    const { found, test, cornerCount } = this;
    if (found.length > 1) found.sort(ascending);
    for (const key of found) {
      const corner = key % cornerCount;
      const group = this.groups[(key - corner) / cornerCount];
      test.hits(corner, this.materialOf(group));
      out.push(test.describe(corner, group.materialIndex as number));
    }
  }

  visit(_: TriangleRay, triangle: number): void {
    const { groups } = this;
    const corner = this.treeStart + 3 * triangle;
    if (corner < this.start || corner >= this.end) return;
    for (let i = 0; i < groups.length; i++) {
      if (corner >= groups[i].start && corner < groups[i].start + groups[i].count) this.testFace(i, corner);
    }
  }

  /** Returns false if no tree holds its faces: they start in mid-triangle, or some vertex is not a number. */
  private walkTree(): boolean {
    const { mesh, isMoved } = this.test;
    const { start, end, groups } = this;
    if (start % 3 !== 0) return false;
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
    this.groups.forEach(({ start, count }, group) => {
      const end = Math.min(start + count, this.end);
      for (let corner = Math.max(start, this.start); corner < end; corner += 3) this.testFace(group, corner);
    });
  }

  private testFace(group: number, corner: number): void {
    const { test, found } = this;
    const material = this.materialOf(this.groups[group]);
    if (!material || !test.hits(corner, material)) return;
    const key = group * this.cornerCount + corner;
    if (this.raycaster.firstHitOnly !== true) found.push(key);
    else if (test.distance < this.nearest || (test.distance === this.nearest && key < found[0])) {
      found[0] = key;
      this.nearest = test.distance;
      this.limitWalk();
    }
  }

  private limitWalk(): void {
    const { far, ray } = this.raycaster;
    const distance = Math.min(far, this.nearest);
    treeRay.time = (distance + SLACK * (distance + ray.origin.manhattanLength())) / this.stretch;
  }

  private materialOf({ materialIndex }: GeometryGroup): Material {
    return Array.isArray(this.material) ? this.material[materialIndex as number] : this.material;
  }
}

function ascending(a: number, b: number): number {
  return a - b;
}
