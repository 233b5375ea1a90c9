import type { Check, Round } from './messages.js';

/** A contender's result. Times are ms a frame, or ns an operation. */
export interface Row {
  name: string;
  time?: number;
  /** Its time over the fastest row's. */
  ratio?: number;
  /** How many answers it gave in the first frame. */
  answers?: number;
  /** How its answers differ from the others', or why it has none. */
  note: string;
}

export interface Result {
  workload: string;
  unit: 'ms/frame' | 'ns/op';
  rows: Row[];
}

/** What is known of a contender once it has run. */
export interface Timed {
  entry: { name: string };
  rounds: Round[];
  failure: string | undefined;
}

/** Float32 peers differ from one another by about this share in the sum of their answers. */
const SUM_TOLERANCE = 1e-3;

/**
 * Trees with fattened boxes have cheap frames and dear ones, so frames count by their mean. Batches are all
 * alike, so they count by their best round.
 */
export function timeOf(rounds: Round[]): number {
  if (rounds[0].ops > 0) return (Math.min(...rounds.map(({ ms }) => ms)) * 1e6) / rounds[0].ops;
  const total = rounds.reduce((sum, { ms, frames }) => sum + ms * frames, 0);
  return total / rounds.reduce((sum, { frames }) => sum + frames, 0);
}

/** The largest share by which a frame's answer differs from the median of the judges that reached that frame. */
function largestMiss(round: Round, judges: Round[], key: keyof Check): number {
  const misses = round.checks.map((check, frame) => {
    const values = judges.flatMap(({ checks }) => checks[frame]?.[key] ?? []).sort((a, b) => a - b);
    if (values.length < Math.min(3, judges.length)) return 0;
    const usual = values[values.length >> 1];
    return Math.abs((check[key] ?? usual) - usual) / (Math.abs(usual) || 1) || 0;
  });
  return Math.max(0, ...misses);
}

function faultsOf(round: Round, judges: Round[]): string[] {
  const wrong = Math.max(...round.checks.map((check) => check.wrong ?? 0));
  const faults = wrong > 0 ? [`${wrong} wrong`] : [];
  if (round.ops !== judges[0].ops) return [...faults, `first ${round.ops} only`];
  if (Number.isNaN(round.checks[0].count)) return [...faults, 'unchecked'];
  const [count, hash, sum] = (['count', 'hash', 'sum'] as const).map((key) =>
    largestMiss(round, judges, key),
  );
  if (count > 0) faults.push(`count off ${(100 * count).toPrecision(2)}%`);
  else if (hash > 0) faults.push('different pairs');
  if (sum > SUM_TOLERANCE) faults.push(`sum off ${(100 * sum).toPrecision(2)}%`);
  return faults;
}

/** Ranks contenders, and checks each one's answers against the reference contender's, or else the median. */
export function judge(workload: string, contenders: Timed[]): Result {
  const lasts = contenders.flatMap(({ rounds }) => rounds.slice(-1));
  const ops = Math.max(0, ...lasts.map((round) => round.ops));
  const references = lasts.filter((round) => round.isReference);
  const judges = references.length > 0 ? references : lasts.filter((round) => round.ops === ops);

  const rows = contenders.map(({ entry: { name }, rounds, failure }): Row => {
    const last = rounds.at(-1);
    if (!last || failure) return { name, note: failure ?? '' };
    return {
      name,
      time: timeOf(rounds),
      answers: last.checks[0].count,
      note: faultsOf(last, judges).join(', '),
    };
  });
  rows.sort((a, b) => (a.time ?? Infinity) - (b.time ?? Infinity));
  for (const row of rows) if (row.time) row.ratio = row.time / (rows[0].time ?? NaN);
  return { workload, unit: ops > 0 ? 'ns/op' : 'ms/frame', rows };
}
