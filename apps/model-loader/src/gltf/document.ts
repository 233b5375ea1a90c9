// Has glTF-Transform decode the part of a file that bears on its geometry.
import { Accessor, type Document, type GLTF, type JSONDocument, Logger } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import { MemoryIO } from './container.js';

const EXTENSIONS = [EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRNodeVisibility];
const DRACO = KHRDracoMeshCompression.EXTENSION_NAME;
const MESHOPT = EXTMeshoptCompression.EXTENSION_NAME;

/** Extensions that hang on nodes or meshes, but leave their shape alone. */
const LOOKS = /material|texture|light|audio/i;

/** Khronos's meshopt is the same JSON for the same decoder, but the library knows only the older name. */
const withOlderMeshoptName = (json: GLTF.IGLTF): GLTF.IGLTF =>
  JSON.parse(JSON.stringify(json).replaceAll('"KHR_meshopt_compression"', `"${MESHOPT}"`));

function geometryOf(json: GLTF.IGLTF): GLTF.IGLTF {
  const { asset, extensionsUsed = [], extensionsRequired = [], scene } = json;
  const { scenes, nodes, skins, meshes, accessors, bufferViews, buffers } = json;
  const parts = { scenes, nodes, skins, meshes, accessors, bufferViews, buffers };
  const text = JSON.stringify(parts);
  const unknown = extensionsRequired
    .filter((name) => text.includes(`"${name}"`) && !LOOKS.test(name))
    .find((name) => !EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name));
  if (unknown) throw new Error(`its geometry needs the extension ${unknown}; export it without`);

  // The library would take the accessor's own offset for one that is left out here.
  for (const { sparse } of accessors ?? []) {
    for (const part of sparse ? [sparse.indices, sparse.values] : []) part.byteOffset ??= 0;
  }
  return { asset, extensionsUsed: [...extensionsUsed, ...extensionsRequired], scene, ...parts };
}

/** The library would read on into the next view, and give its bytes as coordinates. */
function checkRanges({ accessors = [], bufferViews = [], buffers = [] }: GLTF.IGLTF): void {
  bufferViews.forEach(({ buffer, byteOffset = 0, byteLength }, i) => {
    if (byteOffset + byteLength > (buffers[buffer]?.byteLength ?? 0)) {
      throw new Error(`it is cut short or damaged: view ${i} runs past its buffer`);
    }
  });
  accessors.forEach(({ bufferView, byteOffset = 0, count, type, componentType }, i) => {
    if (bufferView === undefined) return;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const { byteLength = 0, byteStride = size } = bufferViews[bufferView] ?? {};
    if (byteOffset + (count - 1) * byteStride + size > byteLength) {
      throw new Error(`it is damaged: accessor ${i} runs past its data`);
    }
  });
}

async function dracoDecoder(): Promise<unknown> {
  const { default: createDecoder } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  // Node and bundlers both understand this form.
  const wasm = new URL('../../node_modules/draco3dgltf/draco_decoder_gltf.wasm', import.meta.url);
  return createDecoder({ locateFile: () => wasm.href });
}

async function meshoptDecoder(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

/** Loads a decoder only if the file uses it. */
export async function readDocument({ json, resources }: JSONDocument): Promise<Document> {
  const geometry = geometryOf(withOlderMeshoptName(json));
  checkRanges(geometry);
  const io = new MemoryIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies({
      'draco3d.decoder': geometry.extensionsUsed?.includes(DRACO) && (await dracoDecoder()),
      'meshopt.decoder': geometry.extensionsUsed?.includes(MESHOPT) && (await meshoptDecoder()),
    });
  return io.readJSON({ json: geometry, resources }).catch((cause: Error) => {
    throw new Error(`it is damaged (${cause.message})`, { cause });
  });
}
