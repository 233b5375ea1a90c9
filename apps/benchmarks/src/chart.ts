import type { Result } from './runner/rows.js';
import { fastestPeer, leadOf } from './targets.js';

const WIDTH = 760;
const ROW_HEIGHT = 18;
const TOP = 52;
const BAR_LEFT = 250;
const PIXELS_PER_DOUBLING = 58;
const TICKS = [0.5, 1, 2, 4, 8, 16, 32];

const xOf = (lead: number): number => Math.round(BAR_LEFT + PIXELS_PER_DOUBLING * Math.log2(lead / TICKS[0]));

function drawBar(result: Result, index: number): string {
  const lead = leadOf(result, result.workload.startsWith('narrow') ? 'carom cold' : 'carom');
  const y = TOP + index * ROW_HEIGHT;
  const [left, right] = [xOf(1), xOf(Math.max(lead, TICKS[0]))].sort((a, b) => a - b);
  const peer = fastestPeer(result)?.name.split(' ')[0];
  return `<text x="${BAR_LEFT - 10}" y="${y + 11}" text-anchor="end">${result.workload}</text>
<rect x="${left}" y="${y}" width="${right - left}" height="13" rx="2" fill="${lead >= 1 ? '#0f8b8d' : '#d1495b'}"/>
<text x="${right + 6}" y="${y + 11}">${lead.toFixed(1)}× <tspan fill="#6b7280">${peer}</tspan></text>`;
}

/** An SVG of Carom's lead over the fastest peer on each workload, on a log scale. */
export function drawChart(results: Result[]): string {
  const bars = results.filter(fastestPeer).map(drawBar);
  const bottom = TOP + bars.length * ROW_HEIGHT;
  const grid = TICKS.map(
    (tick) => `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? '#6b7280' : '#e5e7eb'}"/>
<text x="${xOf(tick)}" y="${TOP - 9}" text-anchor="middle" fill="#6b7280">${tick}×</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="sans-serif" font-size="12" fill="#1f2937">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
<text x="16" y="22" font-size="14" font-weight="bold">The fastest peer's time over Carom's (pair queries without a cache)</text>
${[...grid, ...bars].join('\n')}
</svg>
`;
}
