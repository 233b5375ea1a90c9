import { fastestPeer, type Result } from './runner/rows.js';

/** A measured number, and the bound that it should keep, if it has one. */
export interface Figure {
  label: string;
  value: number;
  unit: string;
  atLeast?: number;
  atMost?: number;
}

type Target = [workloadPrefix: string, rowPrefix: string, leastLead: number, leastGeometricMean?: number];

const TARGETS: Target[] = [
  ['characters3d', 'carom', 2],
  ['characters2d', 'carom tileMap', 3],
  ['characters2d', 'carom rects', 2],
  ['pile3d', 'carom', 2],
  ['pile2d', 'carom', 5],
  ['level3d', 'carom', 1],
  ['churn3d', 'carom', 6],
  ['churn3d', 'carom bvh', 2],
  ['scene-rays3d', 'carom', 1.5],
  ['scene-casts3d', 'carom', 1],
  ['world3d', 'carom', 5],
  ['world2d', 'carom', 8],
  ['pairs3d-uniform', 'carom', 10],
  ['pairs2d-uniform', 'carom', 7],
  ['pairs3d-mixed', 'carom', 7],
  ['pairs2d-mixed', 'carom', 6],
  ['pairs3d-sleepy', 'carom', 8],
  ['pairs2d-sleepy', 'carom', 3],
  ['pairs', 'carom bvh', 1.5],
  ['pairs', 'carom hash', 1],
  ['neighbors', 'carom', 1],
  ['narrow3d-contact', 'carom cold', 1, 1.8],
  ['narrow3d-boolean', 'carom', 1, 2],
  ['narrow3d-distance', 'carom', 1, 2],
  ['narrow2d', 'carom cold', 1, 2],
  ['casts3d', 'carom', 1, 1.5],
  ['mesh-build', 'carom', 1.5],
  ['mesh-rays', 'carom batch', 3],
  ['mesh-rays', 'carom single', 1.6],
  ['mesh-refit', 'carom', 1.5],
  ['mesh-distance', 'carom', 3],
  ['three-raycast', 'carom', 1],
];

/** Which notes on Carom's row are faults. Peers disagree on pair queries and casts, so those have ground truth. */
function faultsIn(workload: string): RegExp {
  if (workload.startsWith('narrow')) return /wrong|sum off/;
  return workload.startsWith('casts') ? /wrong/ : /wrong|off|different/;
}

/** A peer's time over that of Carom's fastest row with this prefix; 0 where Carom is missing or wrong. */
export function leadOf(result: Result, rowPrefix: string, peer = fastestPeer(result)): number {
  const fault = faultsIn(result.workload);
  const ours = result.rows.find(({ name, note }) => name.startsWith(rowPrefix) && !fault.test(note));
  return (peer?.time ?? 0) / (ours?.time ?? Infinity);
}

/** Holds Carom's leads against the targets of the workloads that ran. */
export function targetFigures(results: Result[]): Figure[] {
  const raced = results.filter(fastestPeer);
  const figures = TARGETS.flatMap(([prefix, row, atLeast, leastMean]): Figure[] => {
    const leads = raced.filter(({ workload }) => workload.startsWith(prefix)).map((r) => leadOf(r, row));
    if (leads.length === 0) return [];
    const least = { label: `${prefix}, ${row}: least lead`, value: Math.min(...leads), unit: '×', atLeast };
    if (leastMean === undefined) return [least];
    const value = leads.reduce((a, b) => a * b) ** (1 / leads.length);
    return [least, { label: `${prefix}, ${row}: geometric mean`, value, unit: '×', atLeast: leastMean }];
  });

  const neighbors = raced.find(({ workload }) => workload === 'neighbors2d');
  const kdbush = neighbors?.rows.find(({ name }) => name === 'kdbush');
  if (!neighbors || !kdbush) return figures;
  const value = leadOf(neighbors, 'carom', kdbush);
  return [...figures, { label: 'neighbors2d: lead over kdbush', value, unit: '×', atLeast: 5 }];
}

export const isMet = ({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean =>
  value >= atLeast && value <= atMost;
