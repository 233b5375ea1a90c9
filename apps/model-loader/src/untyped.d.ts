// Packages that ship no types.

declare module 'bunny' {
  const bunny: { positions: number[][]; cells: number[][] };
  export default bunny;
}

declare module 'teapot' {
  export { default } from 'bunny';
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoder(options: { locateFile(): string }): Promise<unknown>;
}
