import { parse } from '@loaders.gl/core';
import { OBJLoader } from '@loaders.gl/obj';
import type { Model } from './model.js';
import { checkCoordinates, readLines } from './text.js';

/**
 * Keeps only vertices and faces, checked. The loader would mix lines and points in among the triangles, and
 * refuse statements that do not matter here.
 */
function verticesAndFaces(lines: string[]): string[] {
  const kept: string[] = [];
  let vertexCount = 0;
  let carried = '';
  for (const [index, line] of lines.entries()) {
    const statement = `${carried} ${line.replace(/#.*/, '')}`.trim();
    carried = statement.endsWith('\\') ? statement.slice(0, -1) : '';
    if (carried) continue;
    const [keyword, ...words] = statement.split(/\s+/);
    if (keyword === 'v') {
      checkCoordinates(words.slice(0, 3), index);
      kept.push(`v ${words.slice(0, 3).join(' ')}`);
      vertexCount++;
    } else if (keyword === 'f') {
      const corners = words.map((word) => Number(word.split('/')[0]));
      const isKnown = (corner: number): boolean =>
        Number.isInteger(corner) && corner !== 0 && Math.abs(corner) <= vertexCount;
      if (corners.length < 3 || !corners.every(isKnown)) {
        throw new Error(`the face on line ${index + 1} needs three of the ${vertexCount} vertices before it`);
      }
      kept.push(`f ${corners.join(' ')}`);
    }
  }
  return kept;
}

export async function readObj(bytes: Uint8Array): Promise<Model> {
  const statements = verticesAndFaces(readLines(bytes));
  if (!statements.some((statement) => statement.startsWith('f'))) return { positions: new Float32Array() };
  const { attributes } = await parse(statements.join('\n'), OBJLoader, { core: { worker: false } });
  return { positions: Float32Array.from(attributes.POSITION.value) };
}
