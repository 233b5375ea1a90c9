import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { drawnBy, gltfFilesOf, measure } from '#test/model-files';
import { readGltf } from './scene.js';

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const read = async (content, bin?) => [
  ...(await readGltf(Buffer.from(content.asset ? JSON.stringify(content) : content), async () => bin)),
];

describe("a scene from three.js's exporter", () => {
  class FileReader {
    async readAsArrayBuffer(blob, convert = (buffer) => buffer) {
      this.result = convert(await blob.arrayBuffer());
      this.onloadend();
    }
    readAsDataURL(blob) {
      this.readAsArrayBuffer(
        blob,
        (buffer) => `data:${blob.type};base64,${Buffer.from(buffer).toString('base64')}`,
      );
    }
  }
  beforeAll(() => void vi.stubGlobal('FileReader', FileReader));
  afterAll(() => void vi.unstubAllGlobals());

  const material = new THREE.MeshStandardMaterial();
  const tube = () => new THREE.CylinderGeometry(0.5, 0.5, 2, 5, 3);
  function moved(object, scale = [1, 2, 3]) {
    object.position.set(1, -2, 3);
    object.rotation.set(0.3, 0.5, 0.7);
    object.scale.set(...scale);
    object.updateMatrix();
    return object;
  }

  function morphing(geometry) {
    const { position } = geometry.attributes;
    geometry.morphAttributes.position = [1.5, 3].map((by) =>
      position.clone().applyMatrix4(new THREE.Matrix4().makeShear(by, 0, 0, 0, 1, 0)),
    );
    return geometry;
  }

  function morphed(mesh) {
    mesh.morphTargetInfluences = [0.25, -0.5];
    return mesh;
  }

  function skinned(geometry) {
    const heights = geometry.attributes.position.array.filter((_, i) => i % 3 === 1);
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        [...heights].flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    );
    // These add up to 2.
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        [...heights].flatMap((y) => [1 - y, 1 + y, 0, 0]),
        4,
      ),
    );
    const [hip, knee] = [new THREE.Bone(), new THREE.Bone().translateY(0.5)];
    const mesh = new THREE.SkinnedMesh(geometry, material).add(hip.add(knee));
    mesh.bind(new THREE.Skeleton([hip, knee]));
    knee.rotateZ(0.8);
    return mesh;
  }

  function instanced() {
    const mesh = new THREE.InstancedMesh(tube(), material, 3);
    [1, -2, 3].forEach((x, i) => mesh.setMatrixAt(i, moved(new THREE.Object3D(), [x, 1, 1]).matrix));
    return moved(mesh);
  }

  it.each([
    ['nested nodes', () => moved(new THREE.Mesh(tube(), material))],
    ['a mirrored node', () => moved(new THREE.Mesh(tube(), material), [1, -1, 1])],
    ['no indices', () => new THREE.Mesh(tube().toNonIndexed(), material)],
    ['morph weights', () => morphed(new THREE.Mesh(morphing(tube()), material))],
    ['a skin', () => moved(skinned(tube()))],
    ['a mirrored skin', () => moved(skinned(tube()), [-1, 1, 1])],
    ['a morphed skin', () => morphed(skinned(morphing(tube())))],
    ['instances', instanced],
  ])('with %s reads as its loader draws it, fronts outward', async (_, create) => {
    const others = [
      new THREE.Points(tube(), material),
      new THREE.Line(tube(), material),
      new THREE.PerspectiveCamera(),
      new THREE.PointLight(),
    ];
    const scene = moved(new THREE.Group()).add(create(), ...others);
    const glb = await new GLTFExporter().parseAsync(scene, { binary: true });
    const expected = near(drawnBy((await new GLTFLoader().parseAsync(glb, '')).scene), 4);
    expect(await read(glb)).toEqual(expected);
    expect(await read(await new GLTFExporter().parseAsync(scene, { trs: true }))).toEqual(expected);
    expect(measure(await read(glb))[1]).toBeGreaterThan(1);
  });
});

describe.each([undefined, 'draco', 'meshopt'])(
  'a file from glTF-Transform, compressed by %s',
  async (compression) => {
    const geometry = new THREE.TorusGeometry(1, 0.4, 4, 6);
    const expected = near(measure(drawnBy(new THREE.Mesh(geometry))), compression === 'draco' ? 2 : 12);
    const { glb, json, bin } = await gltfFilesOf(geometry, compression);

    it('reads as GLB, as text, and in UTF-16', async () => {
      expect(measure(await read(glb))).toEqual(expected);
      expect(measure(await read(Buffer.concat([glb, Buffer.from('\n')])))).toEqual(expected);
      const text = `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
      for (const content of [
        text,
        text.replaceAll('EXT_meshopt', 'KHR_meshopt'),
        Buffer.from(text, 'utf16le'),
      ]) {
        expect(measure(await read(content, bin))).toEqual(expected);
      }
    });

    it('says that it is cut short, wherever the cut', async () => {
      for (const bytes of [glb, Buffer.from(JSON.stringify(json))]) {
        for (let end = 1; end < bytes.length; end += end < 30 ? 1 : 29) {
          await expect(read(bytes.subarray(0, end), bin)).rejects.toThrow(/cut short/);
        }
      }
    });
  },
);

describe('a file written out', () => {
  const [A, B, C, D] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
  ];
  const TRIANGLE = [A, B, C].flat();
  const bin = Buffer.concat(
    [
      Float32Array.from([A, B, C, D].flat()),
      Uint32Array.of(1),
      Int16Array.of(0, 0, 0, 0, 32767, 0, 0, 0, 0, -32768, 0, 0),
    ].map(({ buffer }) => Buffer.from(buffer)),
  );
  const positions = { bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 };
  const primitive = { attributes: { POSITION: 0 } };
  const file = (changes) => ({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [primitive] }],
    accessors: [positions],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: 4 },
      { buffer: 0, byteOffset: 52, byteLength: 24, byteStride: 8 },
    ],
    buffers: [{ uri: 'a.bin', byteLength: bin.length }],
    ...changes,
  });
  const inMode = (mode) => ({
    meshes: [{ primitives: [{ ...primitive, mode }] }],
    accessors: [{ ...positions, count: 4 }],
  });
  const beside = (node) => ({
    nodes: [
      { mesh: 0, children: [1] },
      { mesh: 0, ...node },
    ],
  });
  const needing = (...names) => ({ extensionsUsed: names, extensionsRequired: names });
  const sparse = { count: 1, indices: { bufferView: 1, componentType: 5125 }, values: { bufferView: 0 } };

  it.each([
    ['a strip', inMode(5), [A, B, C, B, D, C]],
    ['a fan', inMode(6), [A, B, C, A, C, D]],
    ['a sparse accessor', { accessors: [{ ...positions, byteOffset: 12, sparse }] }, [B, A, D]],
    [
      'quantized positions',
      {
        ...needing('KHR_mesh_quantization'),
        accessors: [{ ...positions, bufferView: 2, componentType: 5122, normalized: true }],
      },
      [A, B, 0, -1, 0],
    ],
    [
      "a node's morph weights before its mesh's",
      {
        nodes: [{ mesh: 0, weights: [2] }],
        meshes: [{ weights: [5], primitives: [{ ...primitive, targets: [{ POSITION: 0 }] }] }],
      },
      TRIANGLE.map((value) => 3 * value),
    ],
    [
      'a far node',
      { nodes: [{ mesh: 0, translation: [5e6 + 0.001, 0, 0] }] },
      TRIANGLE.map((value, i) => (i % 3 ? value : 5e6 + 0.001 + value)),
    ],
    ['a scale of zero', beside({ translation: [9, 9, 9], scale: [0, 0, 0] }), TRIANGLE],
    ['a matrix of zero scale', beside({ matrix: [...Array(12).fill(0), 9, 9, 9, 1] }), TRIANGLE],
    [
      'a matrix that flattens',
      { nodes: [{ mesh: 0, matrix: new THREE.Matrix4().makeScale(1, 1, 0).elements }] },
      TRIANGLE,
    ],
    [
      'a hidden node',
      {
        ...needing('KHR_node_visibility'),
        ...beside({ extensions: { KHR_node_visibility: { visible: false } } }),
      },
      TRIANGLE,
    ],
    [
      'the default scene',
      {
        scene: 1,
        scenes: [{ nodes: [0] }, { nodes: [1] }],
        nodes: [{ mesh: 0, scale: [2, 2, 2] }, { mesh: 0 }],
      },
      TRIANGLE,
    ],
    ['no scene', { scenes: undefined }, TRIANGLE],
    [
      'nodes 20,000 deep',
      { nodes: [...Array.from({ length: 20_000 }, (_, i) => ({ children: [i + 1] })), { mesh: 0 }] },
      TRIANGLE,
    ],
    [
      'extensions of materials',
      {
        ...needing('ACME_toon', 'KHR_materials_variants', 'KHR_texture_basisu'),
        materials: [{ extensions: { ACME_toon: {} } }],
        meshes: [{ primitives: [{ ...primitive, material: 0, extensions: { KHR_materials_variants: {} } }] }],
      },
      TRIANGLE,
    ],
  ])('reads %s', async (_, changes, expected) => {
    expect(await read(file(changes), bin)).toEqual(expected.flat());
  });

  it('opens no texture that a GLB names', async () => {
    const json = JSON.stringify(
      file({ images: [{ uri: 'wood.png' }], buffers: [{ byteLength: bin.length }] }),
    );
    const words = (...values) => Uint32Array.from(values);
    const glb = new Blob([
      'glTF',
      words(2, 1052 + bin.length, 1024),
      'JSON',
      json.padEnd(1024),
      words(bin.length),
      'BIN\0',
      bin,
    ]);
    const readBeside = vi.fn();
    expect([...(await readGltf(new Uint8Array(await glb.arrayBuffer()), readBeside))]).toEqual(TRIANGLE);
    expect(readBeside).not.toHaveBeenCalled();
  });

  it.each([
    ['a page', '<html>', /not a glTF file/],
    ['other JSON', '{"name":"x"}', /not a glTF file/],
    ['the old version', { asset: { version: '1.0' }, buffers: { a: {} } }, /glTF 1/],
    [
      'an unknown compression',
      file({
        ...needing('ACME_zip'),
        meshes: [{ primitives: [{ ...primitive, extensions: { ACME_zip: {} } }] }],
      }),
      /needs the extension ACME_zip/,
    ],
    [
      'a view that runs past its buffer',
      file({ buffers: [{ uri: 'a.bin', byteLength: 50 }] }),
      /view 1 runs past/,
    ],
    ['an accessor that runs past its data', file({ accessors: [{ ...positions, count: 6 }] }), /damaged/],
    [
      'too many triangles',
      file({
        ...needing('EXT_mesh_gpu_instancing'),
        accessors: [{ ...positions, bufferView: undefined, count: 9000 }],
        nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }],
      }),
      /27000000 triangles, and the limit/,
    ],
  ])('refuses %s', async (_, content, message) => {
    await expect(read(content, bin)).rejects.toThrow(message);
  });
});
