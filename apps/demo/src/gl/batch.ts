/** How many floats each attribute has, in the order of their locations: first a vertex's, then an instance's. */
export interface Layout {
  vertex: number[];
  instance: number[];
}

const total = (sizes: number[]): number => sizes.reduce((a, b) => a + b, 0);

/** Triangles on the GPU, drawn many times in one call. */
export class Batch {
  private readonly gl: WebGL2RenderingContext;
  private readonly layout: Layout;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly buffers: WebGLBuffer[];
  private readonly vertexCount: number;

  constructor(gl: WebGL2RenderingContext, vertices: Float32Array, layout: Layout) {
    this.gl = gl;
    this.layout = layout;
    this.vertexCount = vertices.length / total(layout.vertex);
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    const vertexBuffer = this.createBuffer(layout.vertex, 0, 0);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    this.buffers = [vertexBuffer, this.createBuffer(layout.instance, layout.vertex.length, 1)];
  }

  draw(instances: Float32Array): void {
    const { gl } = this;
    if (instances.length === 0) return;
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[1]);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.vertexCount, instances.length / total(this.layout.instance));
  }

  dispose(): void {
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.gl.deleteVertexArray(this.vertexArray);
  }

  private createBuffer(sizes: number[], firstLocation: number, divisor: number): WebGLBuffer {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    sizes.forEach((size, i) => {
      gl.enableVertexAttribArray(firstLocation + i);
      gl.vertexAttribPointer(
        firstLocation + i,
        size,
        gl.FLOAT,
        false,
        4 * total(sizes),
        4 * total(sizes.slice(0, i)),
      );
      gl.vertexAttribDivisor(firstLocation + i, divisor);
    });
    return buffer;
  }
}
