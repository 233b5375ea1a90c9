// The files that a map refers to. The caller reads them, and each is known by its path from the map's folder.
import { CaromError, checkRecord, invalid, isList } from '@carom/math/internal';

/**
 * Parsed JSON files by their paths from the map's folder, as in `{ 'tiles/cave.tsj': cave }`; or a function that takes
 * such a path and returns the parsed file. The path comes from the map, so check it if you do not trust that.
 */
export type TiledFiles = Readonly<Record<string, unknown>> | ((path: string) => unknown);

/** The path of a file that another refers to. The map's own path is empty. */
export function resolvePath(from: string, source: unknown): string {
  if (typeof source !== 'string') throw invalid('The path of a file', 'a string', source);
  if (from === '' || /^(\/|\w+:)/.test(source)) return source;
  const steps = from.split('/').slice(0, -1);
  for (const step of source.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

export class Files<T> {
  private readonly source: TiledFiles;
  private readonly option: string;
  private readonly opened = new Map<string, T>();

  constructor(source: TiledFiles, option: string) {
    if (typeof source !== 'function' && (typeof source !== 'object' || source === null || isList(source)))
      throw invalid(option, 'an object with paths as its keys, or a function', source);
    this.source = source;
    this.option = option;
  }

  open(path: string): T {
    const { source, option, opened } = this;
    const name = `${option}[${JSON.stringify(path)}]`;
    const file =
      opened.get(path) ??
      (typeof source === 'function' ? source(path) : Object.hasOwn(source, path) ? source[path] : undefined);
    if (file === undefined) {
      const remedy = `Save it as JSON and pass it, parsed, as ${name}, or embed it in the map.`;
      throw new CaromError('INVALID_ARGUMENT', `The map needs the file ${JSON.stringify(path)}. ${remedy}`);
    }
    checkParsed(file, name);
    opened.set(path, file as T);
    return file as T;
  }
}

/** Refuses a file's text, its bytes, or a promise of it. */
export function checkParsed(file: unknown, name: string): void {
  if (typeof file === 'string' && file.trimStart().startsWith('<'))
    throw new CaromError(
      'INVALID_DATA',
      `${name} is XML. In Tiled, save or export it as JSON (.tmj, .tsj or .tj).`,
    );
  if (typeof file === 'string' || isList(file) || file instanceof Promise)
    throw invalid(name, 'the result of JSON.parse', file);
  checkRecord(file, name);
}
