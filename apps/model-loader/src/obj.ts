// Wavefront OBJ, of which only the `v` and `f` statements make a surface.
// The loaders on npm round to float32, or misread continued lines, comments and faces of two vertices.
import { legacyHookDecode as decode } from '@exodus/bytes/encoding-browser.js';
import { Faces } from './faces.js';

/** The words of each statement, and the number of the line where it ends. */
function* statementsOf(lines: string[]): Generator<[words: string[], line: number]> {
  let statement = '';
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i].replace(/#.*/s, '').trim();
    const continues = line.endsWith('\\');
    statement += continues ? `${line.slice(0, -1)} ` : line;
    if (continues && i + 1 < lines.length) continue;
    yield [statement.trim().split(/\s+/), i + 1];
    statement = '';
  }
}

/** OBJ marks no end, so a cut shows only where the last statement stops short of its form. */
function isUnfinished([keyword, ...words]: string[]): boolean {
  if (/^v$/i.test(keyword)) return words.length < 3 || /[-+e]$/i.test(words[2]);
  const fieldCounts = words.map((word) => word.split('/').filter((field) => /\d/.test(field)).length);
  return /^f$/i.test(keyword) && (words.length === 0 || fieldCounts[words.length - 1] < fieldCounts[0]);
}

export function readObj(bytes: Uint8Array): Float64Array {
  const text = decode(bytes);
  if (!/^[ \t]*v[ \t]+[-+.\d\\]/im.test(text)) throw new Error('it is not an OBJ model: it has no vertices');
  const lines = text.split(/\r\n?|\n/);
  const faces = new Faces();
  const highest = { vertex: -1, line: 0 };
  for (const [words, line] of statementsOf(lines)) {
    if (line === lines.length && isUnfinished(words)) throw new Error(`it is cut short in line ${line}`);
    const keyword = words.shift()?.toLowerCase();
    if (keyword === 'v') faces.addVertex(words, `line ${line}`);
    if (keyword !== 'f') continue;
    const vertices = words.map((word) => {
      const index = Number(word.split('/', 1)[0]);
      const vertex = index < 0 ? faces.vertexCount + index : index - 1;
      if (!Number.isInteger(vertex) || vertex < 0) {
        throw new Error(`the face on line ${line} has "${word.slice(0, 20)}", which names no vertex`);
      }
      if (vertex > highest.vertex) [highest.vertex, highest.line] = [vertex, line];
      return vertex;
    });
    faces.addFace(vertices);
  }
  if (highest.vertex >= faces.vertexCount) {
    throw new Error(
      `the face on line ${highest.line} needs vertex ${highest.vertex + 1} of ${faces.vertexCount}`,
    );
  }
  return faces.triangles();
}
