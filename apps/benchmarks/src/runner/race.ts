import type { Entry } from './messages.js';
import { Runner } from './runner.js';

export interface RaceOptions {
  rounds: number;
  roundMs: number;
  /** Gives only two rounds to a slow contender that is more than four times behind. */
  dropsStragglers: boolean;
}

/** Times entries in turns, a round each, so that the machine's drift falls on all alike. */
export async function race(entries: Entry[], options: RaceOptions): Promise<Runner[]> {
  const runners = entries.map((entry) => new Runner(entry));
  // Set-up is not timed, so two run at once.
  const waiting = runners.values();
  const startEach = async (): Promise<void> => {
    for (const runner of waiting) await runner.start();
  };
  await Promise.all([startEach(), startEach()]);

  const bestMs = (runner: Runner): number => Math.min(...runner.rounds.map((round) => round.ms));
  for (let round = 0; round < options.rounds; round++) {
    const cutoff = Math.max(options.roundMs, 4 * Math.min(...runners.map(bestMs)));
    for (const runner of runners) {
      const isDropped = options.dropsStragglers && round >= 2 && bestMs(runner) > cutoff;
      if (runner.warmUp && !runner.failure && !isDropped) await runner.runRound(options.roundMs);
    }
  }
  for (const runner of runners) runner.stop();
  return runners.filter((runner) => runner.warmUp ?? runner.failure);
}
