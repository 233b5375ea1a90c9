// From the bytes of a .gltf or .glb to its JSON and buffers, all of them whole.
import { legacyHookDecode as decode } from '@exodus/bytes/encoding-browser.js';
import { GLB_BUFFER, type GLTF, type JSONDocument, PlatformIO } from '@gltf-transform/core';
import type { ReadBeside } from '../beside.js';

const GLB_HEADER_BYTES = 12;
const NOT_GLTF = 'it is not a glTF file';

/** Stands for every outside file, so that nothing is fetched and no texture is opened. */
const UNREAD = new Uint8Array();

/** Reads one file from memory, under the empty URI. */
export class MemoryIO extends PlatformIO {
  private readonly bytes: Uint8Array<ArrayBuffer>;

  constructor(bytes = UNREAD) {
    super();
    this.bytes = bytes;
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    return uri === '' ? this.bytes : UNREAD;
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

function checkLength(what: string, bytes: Uint8Array, length: number): void {
  if (bytes.length < length) throw new Error(`${what} is cut short, at ${bytes.length} bytes of ${length}`);
}

function unpackGlb(bytes: Uint8Array): Promise<JSONDocument> {
  if (bytes.length < GLB_HEADER_BYTES) throw new Error('it is cut short in its header');
  // A copy, as the library reads words in place, which must be aligned.
  const copy = new Uint8Array(bytes);
  const [, version, length] = new Uint32Array(copy.buffer, 0, 3);
  if (version !== 2) throw new Error(`it is glTF ${version}, not glTF 2`);
  checkLength('it', bytes, length);
  return new MemoryIO(copy.subarray(0, length)).readAsJSON('');
}

function parse(text: string): Partial<GLTF.IGLTF> {
  if (!/^\s*\{/.test(text)) throw new Error(NOT_GLTF);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is cut short, or its JSON is damaged (${(cause as Error).message})`, { cause });
  }
}

function unpackText(text: string): Promise<JSONDocument> {
  const version = parse(text).asset?.version;
  if (version !== '2.0') throw new Error(version ? `it is glTF ${version}, not glTF 2.0` : NOT_GLTF);
  return new MemoryIO(new TextEncoder().encode(text)).readAsJSON('');
}

/** Exporters differ on whether they escape a name, so a `%` that starts no escape stands for itself. */
const pathOf = (uri: string): string =>
  uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).replaceAll('\\', '/');

/** Such a buffer repeats what meshopt has compressed, and need not exist. */
const isFallback = ({ extensions = {} }: GLTF.IBuffer): boolean =>
  Object.keys(extensions).some((name) => name.endsWith('_meshopt_compression'));

export async function unpack(bytes: Uint8Array, readBeside: ReadBeside): Promise<JSONDocument> {
  const isGlb = 'glTF'.startsWith(decode(bytes.subarray(0, 4)));
  const { json, resources } = await (isGlb ? unpackGlb(bytes) : unpackText(decode(bytes)));
  for (const buffer of json.buffers ?? []) {
    if (isFallback(buffer)) continue;
    const uri = buffer.uri ?? GLB_BUFFER;
    const path = resources[uri] === UNREAD ? pathOf(uri) : undefined;
    if (path) {
      const content = await readBeside(path);
      if (!content) throw new Error(`it needs the file ${path}, which did not come with it`);
      resources[uri] = new Uint8Array(content);
    }
    checkLength(path ?? 'its buffer', resources[uri] ?? UNREAD, buffer.byteLength);
  }
  return { json, resources };
}
