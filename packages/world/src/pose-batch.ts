import { withRoom } from '@carom/broad-phase/internal';
import {
  checkUint32,
  copyNumbers,
  type Dimension,
  invalid,
  isList,
  MAX_COORDINATE,
} from '@carom/core/internal';
import { copyRange, rangesEqual } from './arrays.js';
import type { Bodies } from './bodies.js';

/** Moves many bodies: all of them or, if anything throws, none. */
export class PoseBatch<D extends Dimension> {
  private readonly bodies: Bodies<D>;
  private readonly pose: Float64Array;
  private readonly box: Float64Array;
  /** The caller's numbers, if they came in another kind of array. */
  private widened = new Float64Array(0);
  /** For each body that has moved so far: its id, its slot, its old pose and its new box. */
  private moved = 0;
  private ids = new Uint32Array(0);
  private slots = new Uint32Array(0);
  private oldPoses = new Float64Array(0);
  private boxes = new Float64Array(0);
  /** `ids` and `boxes` cut to the length of the last batch, as `setAll` needs them. */
  private batchIds = this.ids;
  private batchBoxes = this.boxes;

  constructor(bodies: Bodies<D>) {
    this.bodies = bodies;
    this.pose = new Float64Array(bodies.space.poseSize);
    this.box = new Float64Array(2 * bodies.space.dimension);
  }

  apply(poses: ArrayLike<number>, ids: ArrayLike<number> | undefined): void {
    const count = this.checkLengths(poses, ids);
    this.reserve(count);
    this.moved = 0;
    try {
      this.movePoses(poses instanceof Float64Array ? poses : this.widen(poses), ids, count);
      this.moveBoxes(count);
    } catch (error) {
      this.restorePoses();
      throw error;
    }
    for (let i = 0; i < this.moved; i++) this.bodies.markChanged(this.slots[i]);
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

  private reserve(count: number): void {
    if (count === this.batchIds.length) return;
    const { poseSize, dimension } = this.bodies.space;
    if (count > this.ids.length) {
      const room = Math.max(count, this.ids.length + (this.ids.length >> 2));
      this.ids = new Uint32Array(room);
      this.slots = new Uint32Array(room);
      this.oldPoses = new Float64Array(room * poseSize);
      this.boxes = new Float64Array(room * 2 * dimension);
    }
    this.batchIds = this.ids.subarray(0, count);
    this.batchBoxes = this.boxes.subarray(0, count * 2 * dimension);
  }

  private widen(poses: ArrayLike<number>): Float64Array {
    this.widened = withRoom(this.widened, poses.length);
    copyNumbers(this.widened, 0, poses, poses.length);
    return this.widened;
  }

  private movePoses(packed: Float64Array, ids: ArrayLike<number> | undefined, count: number): void {
    const { bodies, pose, oldPoses, boxes } = this;
    const { space, poses } = bodies;
    const { poseSize } = space;
    const stride = space.packedFields.length;
    const boxSize = 2 * space.dimension;
    for (let i = 0; i < count; i++) {
      const id = ids === undefined ? i : checkUint32(ids[i], 'Each of ids');
      const slot = bodies.slotOf(id);
      if (!space.unpackPose(pose, 0, packed, i * stride)) throw this.invalidPose(packed, i);
      if (rangesEqual(poses, slot * poseSize, pose, 0, poseSize)) continue;
      const moved = this.moved++;
      this.ids[moved] = id;
      this.slots[moved] = slot;
      copyRange(oldPoses, moved * poseSize, poses, slot * poseSize, poseSize);
      copyRange(poses, slot * poseSize, pose, 0, poseSize);
      copyRange(boxes, moved * boxSize, bodies.boxAt(slot), 0, boxSize);
    }
  }

  private moveBoxes(count: number): void {
    const { broadPhase, space } = this.bodies;
    if (this.moved === count && broadPhase.setAll !== undefined) {
      broadPhase.setAll(this.batchBoxes, this.batchIds);
      return;
    }
    const boxSize = 2 * space.dimension;
    for (let i = 0; i < this.moved; i++) {
      copyRange(this.box, 0, this.boxes, i * boxSize, boxSize);
      broadPhase.set(this.ids[i], this.box);
    }
  }

  /** Backward, in case an id was listed twice. */
  private restorePoses(): void {
    const { poses, space } = this.bodies;
    for (let i = this.moved - 1; i >= 0; i--) {
      copyRange(poses, this.slots[i] * space.poseSize, this.oldPoses, i * space.poseSize, space.poseSize);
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
