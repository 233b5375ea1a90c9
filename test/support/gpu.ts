// A WebGPU device for tests. Without one they are skipped, unless CAROM_REQUIRE_GPU is set.
import { afterAll, afterEach, expect, onTestFinished } from 'vitest';

/** Dawn lives only as long as this does. */
const gpu = await import('webgpu').then(
  ({ create }) => create([]),
  () => undefined,
);

export const hasGpu = Boolean(await gpu?.requestAdapter());

if (!hasGpu) {
  const problem = "no WebGPU adapter was found. It takes the webgpu package, and a GPU or Debian's chromium";
  if (process.env.CAROM_REQUIRE_GPU) throw new Error(`The tests of @carom/gpu must run, but ${problem}.`);
  process.stderr.write(`Skipping the tests of @carom/gpu's shaders: ${problem}.\n`);
}

export const USAGE = { COPY_SRC: 0x4, COPY_DST: 0x8, STORAGE: 0x80 };

/** A new device with the default limits. */
export const requestDevice = async () => (await gpu!.requestAdapter())!.requestDevice();

/** A device for tests, each of which fails if it leaves an error uncaught. */
export async function useDevice() {
  if (!hasGpu) return undefined as never;
  const device = await requestDevice();
  const errors: string[] = [];
  device.addEventListener('uncapturederror', ({ error }) => errors.push(error.message));
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => device.destroy());
  return device;
}

/** Makes a device state lower limits, for this test. */
export function lowerLimits(device: GPUDevice, lower: object) {
  const limits = new Proxy(device.limits, { get: (stated, key) => lower[key] ?? stated[key] });
  const real = Object.getOwnPropertyDescriptor(device, 'limits')!;
  Object.defineProperty(device, 'limits', { value: limits, configurable: true });
  onTestFinished(() => void Object.defineProperty(device, 'limits', real));
}

export function bufferOf(device: GPUDevice, numbers: ArrayLike<number>, size = 4 * numbers.length) {
  const buffer = device.createBuffer({ size, usage: USAGE.STORAGE | USAGE.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Float32Array.from(numbers));
  return buffer;
}

export const expectRejection = (promise: Promise<unknown>, code: string, message = /./) =>
  expect(promise).rejects.toMatchObject({
    name: 'CaromError',
    code,
    message: expect.stringMatching(message),
  });
