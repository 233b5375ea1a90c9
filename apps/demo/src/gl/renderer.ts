import { Batch } from './batch.js';
import type { Camera } from './camera.js';
import type { Geometry } from './geometry.js';
import { LINE_FRAGMENT, LINE_VERTEX, SOLID_FRAGMENT, SOLID_VERTEX } from './shaders.js';
import type { Layer, Sketch } from './sketch.js';

const SOLID_LAYOUT = { vertex: [3, 3], instance: [4, 4, 4] };
const LINE_LAYOUT = { vertex: [2], instance: [4, 3, 4] };
const LINE_QUAD = Float32Array.of(0, -1, 1, -1, 1, 1, 0, -1, 1, 1, 0, 1);
const MAX_PIXEL_RATIO = 2;

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program) ?? '');
  return program;
}

/** Draws a sketch. It holds all the GPU state, so a restored context needs only a new one. */
export class Renderer {
  private readonly gl: WebGL2RenderingContext;
  private readonly solidProgram: WebGLProgram;
  private readonly lineProgram: WebGLProgram;
  private readonly lines: Batch;
  private readonly batches = new Map<Geometry, Batch>();

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.solidProgram = link(gl, SOLID_VERTEX, SOLID_FRAGMENT);
    this.lineProgram = link(gl, LINE_VERTEX, LINE_FRAGMENT);
    this.lines = new Batch(gl, LINE_QUAD, LINE_LAYOUT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
    // Faces are pushed back a little, so that lines along their edges show.
    gl.enable(gl.POLYGON_OFFSET_FILL);
  }

  render({ opaque, glass, overlay }: Sketch, camera: Camera): void {
    const { gl } = this;
    this.prepare(camera);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.depthFunc(camera.view.isFlat ? gl.ALWAYS : gl.LEQUAL);
    this.drawLayer(opaque);
    gl.depthMask(false);
    this.drawLayer(glass, true);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.drawLayer(overlay);

    for (const [geometry, batch] of this.batches) {
      if ([opaque, glass, overlay].some(({ solids }) => solids.has(geometry))) continue;
      batch.dispose();
      this.batches.delete(geometry);
    }
  }

  private prepare(camera: Camera): void {
    const { gl, solidProgram, lineProgram } = this;
    const canvas = gl.canvas as HTMLCanvasElement;
    const size = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = size.map((pixels) =>
      Math.round(pixels * Math.min(devicePixelRatio, MAX_PIXEL_RATIO)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    for (const program of [solidProgram, lineProgram]) {
      gl.useProgram(program);
      gl.uniformMatrix4fv(gl.getUniformLocation(program, 'viewProjection'), false, camera.viewProjection);
      gl.uniform3fv(gl.getUniformLocation(program, 'eye'), camera.eye);
      gl.uniform1i(gl.getUniformLocation(program, 'isLit'), Number(!camera.view.isFlat));
      gl.uniform2fv(gl.getUniformLocation(program, 'size'), size);
    }
  }

  private drawLayer({ solids, lines }: Layer, isGlass = false): void {
    const { gl } = this;
    gl.useProgram(this.solidProgram);
    gl.polygonOffset(1.5, 2);
    if (isGlass) gl.enable(gl.CULL_FACE);
    for (const [geometry, instances] of solids) {
      const batch = this.batches.get(geometry) ?? new Batch(gl, geometry.vertices, SOLID_LAYOUT);
      this.batches.set(geometry, batch);
      // Glass blends in the order of drawing, so its far side goes first.
      for (const culled of isGlass ? [gl.FRONT, gl.BACK] : [gl.BACK]) {
        gl.cullFace(culled);
        batch.draw(instances.used);
      }
    }
    gl.disable(gl.CULL_FACE);
    gl.useProgram(this.lineProgram);
    gl.polygonOffset(0, 0);
    this.lines.draw(lines.used);
  }
}
