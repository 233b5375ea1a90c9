import type { Dimension } from '@carom/core';
import { copyRange, withRoom } from '@carom/core/internal';
import { checkUint32, copyNumbers, invalid, isList, MAX_COORDINATE } from '@carom/math/internal';
import { rangesEqual, roomFor } from '../arrays.js';
import type { Bodies } from './bodies.js';
import { Bounds } from './bounds.js';

/** Moves many bodies: all of them or, if anything throws, none. */
export class PoseBatch<D extends Dimension> {
  private readonly bodies: Bodies<D>;
  private readonly bounds: Bounds<D>;
  private readonly box: Float64Array;
  /** The caller's numbers, if they came in another kind of array, and as flat poses, if they were not those. */
  private widened: Float64Array = new Float64Array(0);
  private unpacked: Float64Array = new Float64Array(0);
  /** For each body that moves: its id, the index of its pose, and its new box. */
  private moved = 0;
  /** Whether pose `i` moves the body in slot `i`, for every one. */
  private isInOrder = false;
  private ids = new Uint32Array(0);
  private sources = new Int32Array(0);
  private boxes: Float64Array = new Float64Array(0);
  /** Marks the slots of those bodies, since an id that is listed again must move even to where it was. */
  private isMoving = new Uint8Array(0);
  /** `ids` cut to the length of the last batch, as `setAll` needs it. */
  private batchIds = this.ids;

  constructor(bodies: Bodies<D>) {
    this.bodies = bodies;
    this.bounds = new Bounds(bodies.space, bodies.maxDistance);
    this.box = new Float64Array(2 * bodies.space.dimension);
  }

  apply(packed: ArrayLike<number>, ids: ArrayLike<number> | undefined): void {
    const count = this.checkLengths(packed, ids);
    this.reserve(count);
    const poses = this.readPoses(packed, count);
    try {
      this.measureMovers(poses, ids, count);
      this.moveBoxes(count);
    } catch (error) {
      this.isMoving.fill(0);
      throw error;
    }
    this.movePoses(poses);
  }

  /** Returns the number of bodies in the batch. */
  private checkLengths(poses: ArrayLike<number>, ids: ArrayLike<number> | undefined): number {
    const fields = this.bodies.space.packedFields;
    if (!isList(poses)) throw invalid('poses', `a flat array of ${fields.join(', ')} for each body`, poses);
    if (ids !== undefined && !isList(ids)) throw invalid('ids', 'an array of ids', ids);
    const count = ids?.length ?? Math.floor(poses.length / fields.length);
    if (poses.length === count * fields.length) return count;
    const expected = ids === undefined ? `a multiple of ${fields.length}` : `${count * fields.length}`;
    throw invalid('poses.length', `${expected} (${fields.join(', ')} for each body)`, poses.length);
  }

  /** Checks the caller's poses, and returns them as flat ones. */
  private readPoses(numbers: ArrayLike<number>, count: number): Float64Array {
    const { space } = this.bodies;
    const packed = numbers instanceof Float64Array ? numbers : this.widen(numbers);
    const culprit = space.findInvalidPose(packed, count);
    if (culprit >= 0) throw this.invalidPose(packed, culprit);
    if (space.unpackPoses === undefined) return packed;
    this.unpacked = resized(this.unpacked, count * space.poseSize);
    space.unpackPoses(this.unpacked, packed, count);
    return this.unpacked;
  }

  private widen(numbers: ArrayLike<number>): Float64Array {
    this.widened = resized(this.widened, numbers.length);
    copyNumbers(this.widened, 0, numbers, numbers.length);
    return this.widened;
  }

  private reserve(count: number): void {
    this.isMoving = withRoom(this.isMoving, this.bodies.size);
    if (count === this.batchIds.length) return;
    this.ids = withRoom(this.ids, count);
    this.sources = withRoom(this.sources, count);
    this.boxes = resized(this.boxes, count * this.box.length);
    this.batchIds = this.ids.subarray(0, count);
  }

  private measureMovers(poses: Float64Array, ids: ArrayLike<number> | undefined, count: number): void {
    const { bodies, bounds, ids: movedIds, sources, boxes, isMoving } = this;
    const { poseSize, dimension } = bodies.space;
    let moved = 0;
    let inOrder = 0;
    for (let i = 0; i < count; i++) {
      const id = ids === undefined ? i : checkUint32(ids[i], 'Each of ids');
      const slot = bodies.knownSlotOf(id);
      if (rangesEqual(bodies.poses, slot * poseSize, poses, i * poseSize, poseSize) && !isMoving[slot])
        continue;
      bounds.measureInto(boxes, moved * 2 * dimension, bodies.shapeAt(slot), poses, i * poseSize);
      isMoving[slot] = 1;
      if (slot === i) inOrder++;
      movedIds[moved] = id;
      sources[moved++] = i;
    }
    this.moved = moved;
    this.isInOrder = inOrder === count;
  }

  private moveBoxes(count: number): void {
    const { box } = this;
    const { broadPhase } = this.bodies;
    if (this.moved === count && broadPhase.setAll !== undefined) {
      broadPhase.setAll(this.boxes, this.batchIds);
      return;
    }
    for (let i = 0; i < this.moved; i++) {
      copyRange(box, 0, this.boxes, i * box.length, box.length);
      broadPhase.set(this.ids[i], box);
    }
  }

  private movePoses(poses: Float64Array): void {
    const { bodies, ids, sources, boxes, box, isMoving, moved } = this;
    if (this.isInOrder) {
      bodies.storePoses(poses, this.boxes);
      isMoving.fill(0, 0, moved);
      return;
    }
    for (let i = 0; i < moved; i++) {
      const slot = bodies.knownSlotOf(ids[i]);
      bodies.storePose(slot, poses, sources[i] * bodies.space.poseSize, boxes, i * box.length);
      isMoving[slot] = 0;
    }
  }

  private invalidPose(packed: Float64Array, index: number): Error {
    const { packedFields: fields, dimension } = this.bodies.space;
    const numbers = packed.subarray(index * fields.length, (index + 1) * fields.length);
    const isTooLarge = numbers.every(Number.isFinite) && numbers.some((x) => Math.abs(x) > MAX_COORDINATE);
    const rotation = dimension === 3 ? ', with a nonzero quaternion' : '';
    const expected = `[${fields.join(', ')}], each within ±${MAX_COORDINATE}${rotation}`;
    return invalid(
      `Pose ${index} of poses`,
      expected,
      numbers,
      isTooLarge ? 'LIMIT_EXCEEDED' : 'INVALID_ARGUMENT',
    );
  }
}

/** A view of exactly this length, on the same memory if that has room. What it held may be lost. */
function resized(numbers: Float64Array, length: number): Float64Array {
  if (length === numbers.length) return numbers;
  const { buffer } = numbers;
  return new Float64Array(
    8 * length <= buffer.byteLength ? buffer : new ArrayBuffer(8 * roomFor(length)),
    0,
    length,
  );
}
