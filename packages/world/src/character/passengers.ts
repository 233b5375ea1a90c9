/**
 * Knows which characters stand on each body. Those that are bodies must all be carried before any of them walks, or
 * each would run into where its neighbours were before the platform moved.
 */
import { NO_BODY } from '../records.js';

/** A character, as its fellows see it. */
export interface Passenger {
  readonly body: number;
  /** The body that it is listed under. */
  carrier: number;
  isBeingCarried: boolean;
  /** Whether its ground has moved, and has yet to carry it. */
  readonly isDue: () => boolean;
  /** Has its ground carry it, unless a fellow who is waiting is in the way. It then returns that one. */
  readonly carry: () => Passenger | undefined;
}

interface BodySet {
  readonly size: number;
  has(id: number): boolean;
}

export const NOBODY: readonly Passenger[] = [];

export class Passengers {
  /** Each list is sorted by body, so that the order does not depend on who came first. */
  private readonly lists = new Map<number, Passenger[]>();
  /** Those being carried, each in the way of the last. */
  private readonly queue: Passenger[] = [];
  private boardings = 0;
  private readonly bodies: BodySet;

  constructor(bodies: BodySet) {
    this.bodies = bodies;
  }

  on(carrier: number): readonly Passenger[] {
    return this.lists.get(carrier) ?? NOBODY;
  }

  /** Lists a passenger under another carrier, or under none. */
  seat(passenger: Passenger, carrier: number): void {
    if (passenger.carrier === carrier || passenger.body === NO_BODY) return;
    this.unseat(passenger);
    if (carrier === NO_BODY) return;
    if (++this.boardings > this.bodies.size) this.dropRemoved();
    // A body has one character, and that is the latest.
    const former = findPassenger(this.on(carrier), passenger.body);
    if (former !== undefined) this.unseat(former);
    const list = this.lists.get(carrier) ?? [];
    list.splice(placeOf(list, passenger.body), 0, passenger);
    this.lists.set(carrier, list);
    passenger.carrier = carrier;
  }

  /** Carries those on a body that are waiting, and those who stand on them. */
  carryAll(carrier: number): void {
    const list = this.on(carrier);
    for (let i = 0; i < list.length; i++) this.carry(list[i]);
  }

  /** Carries one, after those in its way. A queue may be too long to recurse along. */
  private carry(first: Passenger): void {
    if (!isWaiting(first)) return;
    const { queue } = this;
    const base = queue.length;
    queue.push(first);
    try {
      while (queue.length > base) {
        const passenger = queue[queue.length - 1];
        passenger.isBeingCarried = true;
        const ahead = passenger.carry();
        if (ahead !== undefined) {
          queue.push(ahead);
          continue;
        }
        this.carryAll(passenger.body);
        passenger.isBeingCarried = false;
        queue.pop();
      }
    } finally {
      while (queue.length > base) (queue.pop() as Passenger).isBeingCarried = false;
    }
  }

  private unseat(passenger: Passenger): void {
    const list = this.lists.get(passenger.carrier);
    list?.splice(placeOf(list, passenger.body), 1);
    if (list?.length === 0) this.lists.delete(passenger.carrier);
    passenger.carrier = NO_BODY;
  }

  /** A character is never freed, so it is let go some time after its body. */
  private dropRemoved(): void {
    this.boardings = 0;
    for (const passenger of [...this.lists.values()].flat())
      if (!this.bodies.has(passenger.body)) this.unseat(passenger);
  }
}

export function isWaiting(passenger: Passenger): boolean {
  return !passenger.isBeingCarried && passenger.isDue();
}

export function findPassenger(list: readonly Passenger[], body: number): Passenger | undefined {
  const place = placeOf(list, body);
  return place < list.length && list[place].body === body ? list[place] : undefined;
}

function placeOf(list: readonly Passenger[], body: number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle].body < body) low = middle + 1;
    else high = middle;
  }
  return low;
}

const byWorld = new WeakMap<BodySet, Passengers>();

export function passengersOf(world: BodySet): Passengers {
  let passengers = byWorld.get(world);
  if (passengers === undefined) byWorld.set(world, (passengers = new Passengers(world)));
  return passengers;
}
