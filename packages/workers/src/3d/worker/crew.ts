// The workers of one call, as its leader sees them. Each takes the next task when it has done one, the leader too,
// so a slow core holds nobody up.
import { link, type Remote } from '../link.js';
import { type ChannelPort, openChannel } from '../platform.js';

/** A helper has a task in hand while it does another, since the leader hands them out only between its own. */
const TASKS_IN_HAND = 2;

/** The calling thread is not woken for less progress than this. */
const MIN_ADVANCE = 0.01;

/** The leader's own tasks, or a helper's. */
export type Member<Tasks> = Tasks | Remote<Tasks>;

interface Dismissible {
  dismiss(): void;
}

export class Progress {
  private readonly report: (fraction: number) => unknown;
  private reported = 0;

  constructor(report: (fraction: number) => unknown) {
    this.report = report;
  }

  /** The calling thread reports the end itself, once it has the result. */
  reach(fraction: number): void {
    if (fraction >= this.reported + MIN_ADVANCE && fraction < 1) this.report((this.reported = fraction));
  }

  /** Returns a function that takes the fraction done of the stage between two points of the whole. */
  between(start: number, end: number): (fraction: number) => void {
    return (fraction) => this.reach(start + fraction * (end - start));
  }
}

export class Crew<Tasks> {
  readonly own: Tasks;
  readonly helpers: readonly Remote<Tasks & Dismissible>[];
  private readonly loop = openChannel();

  private constructor(ports: readonly ChannelPort[], own: Tasks) {
    this.own = own;
    this.helpers = ports.map((port) => link(port, {}));
  }

  /** Does some work with the helpers at these ports, and then lets them go. */
  static async run<Tasks, Result>(
    ports: readonly ChannelPort[],
    own: Tasks,
    work: (crew: Crew<Tasks>) => Promise<Result>,
  ): Promise<Result> {
    const crew = new Crew(ports, own);
    try {
      return await work(crew);
    } finally {
      for (const helper of crew.helpers as readonly Remote<Dismissible>[]) void helper.dismiss();
      for (const port of [...ports, ...crew.loop]) port.close();
    }
  }

  /** Has every member do something. */
  async all(task: (member: Member<Tasks>) => unknown): Promise<void> {
    await settle([...this.helpers, this.own].map(async (member) => task(member)));
  }

  /** Shares out so many tasks, in order, and returns their results. */
  async map<Result>(
    count: number,
    task: (member: Member<Tasks>, index: number) => Result | Promise<Result>,
    onProgress: (fraction: number) => void,
  ): Promise<Result[]> {
    const results = new Array<Result>(count);
    let started = 0;
    let done = 0;
    const takeTasks = async (member: Member<Tasks>): Promise<void> => {
      while (started < count) {
        const index = started++;
        results[index] = await task(member, index);
        onProgress(++done / count);
        if (member === this.own && started < count) await this.hearHelpers();
      }
    };
    const hands = Array.from({ length: TASKS_IN_HAND }, () => this.helpers).flat();
    // The leader starts once all have a task, but keeps one back for itself.
    await settle([...hands.slice(0, Math.max(count - 1, 0)), this.own].map(takeTasks));
    return results;
  }

  /**
   * Waits one turn of the event loop, in which answers come in. A timer would wait a millisecond or more. The message
   * goes there and back, since Node hears no other port while one keeps receiving.
   */
  private hearHelpers(): Promise<unknown> {
    const [here, there] = this.loop;
    return new Promise((resolve) => {
      there.onmessage = () => there.postMessage(0, []);
      here.onmessage = resolve;
      here.postMessage(0, []);
    });
  }
}

/** As `Promise.all`, but fails only when all have ended, so that no helper is left at work. */
async function settle(promises: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(promises);
  await Promise.all(promises);
}

/** Does tasks for the leader at a port, until dismissed. */
export function help(leader: ChannelPort, tasks: object): void {
  const dismissible: Dismissible = { dismiss: () => leader.close() };
  link(leader, { ...tasks, ...dismissible });
}
