import { VERTEX_SIZE, X, Y } from './difference.js';

/**
 * The polygon that EPA grows inside the difference. A vertex is named by its offset in `vertices`, and an edge by
 * its tail. The edges wait in a binary heap, nearest to the origin first.
 */
export class Outline {
  vertices = new Float64Array(0);
  /** The offset at which the next vertex goes. */
  end = 0;
  private heads = new Int32Array(0);
  private queue = new Int32Array(0);
  /** For each place in the queue, the squared distance of its edge. */
  private keys = new Float64Array(0);
  private queued = 0;

  /** Starts again from a triangle, with room for `capacity` vertices. */
  reset(triangle: Float64Array, capacity: number): void {
    if (capacity > this.keys.length) {
      this.vertices = new Float64Array(2 * capacity * VERTEX_SIZE);
      this.heads = new Int32Array(2 * capacity);
      this.queue = new Int32Array(2 * capacity);
      this.keys = new Float64Array(2 * capacity);
    }
    this.end = triangle.length;
    this.queued = 0;
    for (let i = 0; i < this.end; i++) this.vertices[i] = triangle[i];
    this.link(0, VERTEX_SIZE);
    this.link(VERTEX_SIZE, 2 * VERTEX_SIZE);
    this.link(2 * VERTEX_SIZE, 0);
  }

  headOf(tail: number): number {
    return this.heads[(tail / VERTEX_SIZE) | 0];
  }

  /** Replaces an edge with two that meet at the vertex written at `end`. */
  split(tail: number): void {
    this.link(this.end, this.headOf(tail));
    this.link(tail, this.end);
    this.end += VERTEX_SIZE;
  }

  /** Takes the edge nearest to the origin out of the queue. */
  takeNearest(): number {
    const { queue, keys } = this;
    const nearest = queue[0];
    const last = --this.queued;
    let place = 0;
    for (let child = 1; child < last; child = 2 * place + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[place] = keys[child];
      queue[place] = queue[child];
      place = child;
    }
    keys[place] = keys[last];
    queue[place] = queue[last];
    return nearest;
  }

  private link(tail: number, head: number): void {
    const { vertices, queue, keys } = this;
    this.heads[(tail / VERTEX_SIZE) | 0] = head;

    // The distance to the edge itself, not to its line: of edges in one line, only one faces the origin.
    const x = vertices[tail + X];
    const y = vertices[tail + Y];
    const alongX = vertices[head + X] - x;
    const alongY = vertices[head + Y] - y;
    const share = Math.max(0, Math.min(1, -(x * alongX + y * alongY) / (alongX * alongX + alongY * alongY)));
    const key = (x + share * alongX) * (x + share * alongX) + (y + share * alongY) * (y + share * alongY);

    let place = this.queued++;
    for (let parent = (place - 1) >> 1; place > 0 && keys[parent] > key; parent = (place - 1) >> 1) {
      keys[place] = keys[parent];
      queue[place] = queue[parent];
      place = parent;
    }
    keys[place] = key;
    queue[place] = tail;
  }
}
