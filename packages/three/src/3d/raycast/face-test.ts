// One ray against one face, by three's own rule and with its own arithmetic, so that the numbers are three's to the bit.
import {
  BackSide,
  FrontSide,
  type Intersection,
  type Material,
  type Matrix4,
  type Mesh,
  type Ray,
  type Raycaster,
  Triangle,
  Vector2,
  Vector3,
} from 'three';

import type { Attribute } from '../geometry/attributes.js';

const a = /* @__PURE__ */ new Vector3();
const b = /* @__PURE__ */ new Vector3();
const c = /* @__PURE__ */ new Vector3();
const localPoint = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();
const uv = /* @__PURE__ */ new Vector2();
const normal = /* @__PURE__ */ new Vector3();

/** A ray, and the mesh or instance that it is cast at. */
export class FaceTest {
  readonly mesh: Mesh;
  readonly matrix: Matrix4;
  /** Whether morphs or bones move the mesh. */
  readonly isMoved: boolean;
  /** How far from the ray's origin the last hit is, in world space. */
  distance = NaN;
  private readonly raycaster: Raycaster;
  private readonly localRay: Ray;
  /** The vertices of the face that was last tested. */
  private vertexA = 0;
  private vertexB = 0;
  private vertexC = 0;

  constructor(mesh: Mesh, isMoved: boolean, matrix: Matrix4, raycaster: Raycaster, localRay: Ray) {
    this.mesh = mesh;
    this.isMoved = isMoved;
    this.matrix = matrix;
    this.raycaster = raycaster;
    this.localRay = localRay;
  }

  /** Whether the ray hits the face that starts at a corner, on a side that is drawn, from `near` to `far`. */
  hits(corner: number, { side }: Material): boolean {
    const { localRay, raycaster } = this;
    this.load(corner);
    const found =
      side === BackSide
        ? localRay.intersectTriangle(c, b, a, true, localPoint)
        : localRay.intersectTriangle(a, b, c, side === FrontSide, localPoint);
    if (found === null) return false;
    this.distance = raycaster.ray.origin.distanceTo(point.copy(localPoint).applyMatrix4(this.matrix));
    return this.distance >= raycaster.near && this.distance <= raycaster.far;
  }

  /** The record of the hit that `hits` has just found. */
  describe(corner: number, materialIndex: number): Intersection {
    const { mesh } = this;
    const { attributes } = mesh.geometry;
    const hit: Intersection = { distance: this.distance, point: point.clone(), object: mesh };
    const barycoord = new Vector3();
    Triangle.getBarycoord(localPoint, a, b, c, barycoord);
    if (attributes.uv) hit.uv = this.blendUv('uv', attributes.uv, barycoord);
    if (attributes.uv1) hit.uv1 = this.blendUv('uv1', attributes.uv1, barycoord);
    if (attributes.normal) hit.normal = this.blendNormal(attributes.normal, barycoord);
    const faceNormal = Triangle.getNormal(a, b, c, new Vector3());
    hit.face = { a: this.vertexA, b: this.vertexB, c: this.vertexC, normal: faceNormal, materialIndex };
    hit.barycoord = barycoord;
    hit.faceIndex = Math.floor(corner / 3);
    return hit;
  }

  private load(corner: number): void {
    const { mesh } = this;
    const { index, attributes } = mesh.geometry;
    this.vertexA = index === null ? corner : index.getX(corner);
    this.vertexB = index === null ? corner + 1 : index.getX(corner + 1);
    this.vertexC = index === null ? corner + 2 : index.getX(corner + 2);
    if (this.isMoved) {
      mesh.getVertexPosition(this.vertexA, a);
      mesh.getVertexPosition(this.vertexB, b);
      mesh.getVertexPosition(this.vertexC, c);
    } else {
      a.fromBufferAttribute(attributes.position, this.vertexA);
      b.fromBufferAttribute(attributes.position, this.vertexB);
      c.fromBufferAttribute(attributes.position, this.vertexC);
    }
  }

  /** Whether three would morph and skin a hit's uv and normal, as it does in releases that have this method. */
  private get movesAttributes(): boolean {
    const { mesh } = this;
    return (
      (this.isMoved || mesh.morphTargetInfluences !== undefined) && mesh.getVertexAttribute !== undefined
    );
  }

  private blendUv(name: string, attribute: Attribute, weights: Vector3): Vector2 {
    const sum = new Vector2();
    sum.addScaledVector(this.uvOf(name, attribute, this.vertexA), weights.x);
    sum.addScaledVector(this.uvOf(name, attribute, this.vertexB), weights.y);
    return sum.addScaledVector(this.uvOf(name, attribute, this.vertexC), weights.z);
  }

  private uvOf(name: string, attribute: Attribute, vertex: number): Vector2 {
    if (this.movesAttributes) return this.mesh.getVertexAttribute(name, vertex, uv);
    return uv.set(attribute.getX(vertex), attribute.getY(vertex));
  }

  /** It is turned to face the ray. */
  private blendNormal(attribute: Attribute, weights: Vector3): Vector3 {
    const sum = new Vector3();
    sum.addScaledVector(this.normalOf(attribute, this.vertexA), weights.x);
    sum.addScaledVector(this.normalOf(attribute, this.vertexB), weights.y);
    sum.addScaledVector(this.normalOf(attribute, this.vertexC), weights.z);
    return sum.dot(this.localRay.direction) > 0 ? sum.negate() : sum;
  }

  private normalOf(attribute: Attribute, vertex: number): Vector3 {
    if (this.movesAttributes) return this.mesh.getVertexAttribute('normal', vertex, normal);
    return normal.fromBufferAttribute(attribute, vertex);
  }
}
