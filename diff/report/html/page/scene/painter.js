// Draws batches of parts with WebGL. It knows nothing of what changed.

/**
 * @typedef {object} Batch Parts of one shape that are drawn alike.
 * @property {Geometry} geometry
 * @property {number} finish
 * @property {Uint8Array} records
 * @property {number} rank Where faces lie in one plane, the lowest rank is seen.
 * @property {boolean} canBeCut
 * @property {[saturation: number, share: number]} meshColors
 */

/**
 * @typedef {object} Pass
 * @property {Batch[]} batches
 * @property {number} [opacity] With one, the nearest surface is blended over what is drawn.
 * @property {boolean} [isOnTop] Whether nothing drawn before can hide it.
 * @property {boolean} [isUnpickable]
 */

const MAX_TWICE_DRAWN_COUNT = 5000;

class Painter {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = /** @type {WebGLProgram} */ (gl.createProgram());
    for (const [kind, source] of /** @type {[number, string][]} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`WebGL refused the shaders: ${gl.getProgramInfoLog(this.program)}`);
    }
    gl.useProgram(this.program);
    for (const feature of [gl.DEPTH_TEST, gl.CULL_FACE, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.vertexAttrib3f(1, 1, 1, 1); // The corners of a shape without colours are white.
    /** @type {Map<string, WebGLUniformLocation | null>} */
    this.uniforms = new Map();
    /** @type {Map<ArrayBufferView, WebGLBuffer | null>} */
    this.buffers = new Map();
    /** @type {Map<Batch, WebGLVertexArrayObject | null>} */
    this.arrays = new Map();
    /** @type {Pass[]} */
    this.passes = [];
    this.ceiling = Infinity; // The height at which parts are cut off.
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.uniforms.has(name)) {
      this.uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    }
    return this.uniforms.get(name) || null;
  }

  /**
   * Replaces what is drawn. Shapes that stay are not sent again.
   * @param {Pass[]} passes
   */
  load(passes) {
    const { gl } = this;
    const unused = this.buffers;
    this.buffers = new Map();
    /** @type {(target: number, data: ArrayBufferView) => void} */
    const bind = (target, data) => {
      const known = this.buffers.get(data) || unused.get(data);
      const buffer = known || gl.createBuffer();
      gl.bindBuffer(target, buffer);
      if (!known) gl.bufferData(target, data, gl.STATIC_DRAW);
      this.buffers.set(data, buffer);
      unused.delete(data);
    };
    for (const array of this.arrays.values()) gl.deleteVertexArray(array);
    this.arrays.clear();
    for (const batch of new Set(passes.flatMap((pass) => pass.batches))) {
      const array = gl.createVertexArray();
      this.arrays.set(batch, array);
      gl.bindVertexArray(array);
      this.describe(batch, bind);
    }
    for (const buffer of unused.values()) gl.deleteBuffer(buffer);
    this.passes = passes;
  }

  /**
   * Tells WebGL where each input of the vertex shader lies.
   * @param {Batch} batch
   * @param {(target: number, data: ArrayBufferView) => void} bind
   */
  describe({ geometry, records }, bind) {
    const { gl } = this;
    /** @type {(input: number, count: number, type: number, offset?: number) => void} */
    const point = (input, count, type, offset) => {
      const stride = offset === undefined ? 0 : RECORD_SIZE;
      gl.enableVertexAttribArray(input);
      gl.vertexAttribPointer(input, count, type, true, stride, offset || 0);
      gl.vertexAttribDivisor(input, stride ? 1 : 0);
    };
    bind(gl.ELEMENT_ARRAY_BUFFER, geometry.indices);
    bind(gl.ARRAY_BUFFER, geometry.positions);
    point(0, 3, gl.SHORT);
    if (geometry.colors) {
      bind(gl.ARRAY_BUFFER, geometry.colors);
      point(1, 3, gl.UNSIGNED_BYTE);
    }
    bind(gl.ARRAY_BUFFER, records);
    point(2, 4, gl.UNSIGNED_BYTE, 0);
    point(3, 3, gl.FLOAT, Field.POSITION);
    point(4, 3, gl.FLOAT, Field.SIZE);
    point(5, 3, gl.SHORT, Field.ROTATION);
    point(6, 3, gl.SHORT, Field.ROTATION + 6);
    point(7, 4, gl.UNSIGNED_BYTE, Field.COLOR);
  }

  /**
   * @param {Camera} camera
   * @param {boolean} picks Whether to draw ids in place of colours.
   */
  draw(camera, picks = false) {
    const { gl } = this;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    gl.viewport(0, 0, width, height);
    gl.uniform3fv(this.uniform("eye"), camera.eye());
    gl.uniformMatrix3fv(this.uniform("axes"), false, camera.axes().flat());
    gl.uniform2f(this.uniform("zoom"), height / width / HALF_VIEW, 1 / HALF_VIEW);
    gl.uniform1f(this.uniform("near"), camera.pose.distance / 30);
    gl.uniform1f(this.uniform("pixelsPerStud"), height / devicePixelRatio / 2 / HALF_VIEW);
    gl.uniform1f(this.uniform("pixelRatio"), devicePixelRatio);
    gl.uniform1i(this.uniform("picks"), Number(picks));
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const { batches, opacity, isOnTop, isUnpickable } of this.passes) {
      if (batches.length === 0 || (picks && isUnpickable)) continue;
      if (isOnTop) gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.uniform1f(this.uniform("opacity"), opacity || 1);
      const count = batches.reduce((sum, { records }) => sum + records.length / RECORD_SIZE, 0);
      if (opacity && !picks && count <= MAX_TWICE_DRAWN_COUNT) {
        // Depth goes first, so that surfaces behind one another do not add up to a solid.
        gl.colorMask(false, false, false, false);
        this.drawBatches(batches);
        gl.colorMask(true, true, true, true);
      }
      if (opacity && !picks) gl.enable(gl.BLEND);
      this.drawBatches(batches);
      gl.disable(gl.BLEND);
    }
  }

  /** @param {Batch[]} batches */
  drawBatches(batches) {
    const { gl } = this;
    for (const batch of batches) {
      const { finish, rank } = batch;
      gl.bindVertexArray(this.arrays.get(batch) || null);
      gl.uniform1i(this.uniform("finish"), finish);
      gl.uniform2fv(this.uniform("saturation"), batch.meshColors);
      gl.uniform1f(
        this.uniform("ceiling"),
        Math.min(batch.canBeCut ? this.ceiling : Infinity, 1e30),
      );
      gl.polygonOffset(0.25 * rank, 16 * rank);
      gl.drawElementsInstanced(
        finish === Finish.DOT ? gl.POINTS : finish === Finish.LINE ? gl.LINES : gl.TRIANGLES,
        batch.geometry.indices.length,
        gl.UNSIGNED_SHORT,
        0,
        batch.records.length / RECORD_SIZE,
      );
    }
  }

  /**
   * The id at a pixel, counted from the bottom left. 0 where nothing is drawn.
   * @param {Camera} camera
   * @param {number} x
   * @param {number} y
   */
  pick(camera, x, y) {
    const { gl } = this;
    // The canvas would blend the ids at an edge, so they are drawn elsewhere.
    const frame = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
    const stores = [
      [gl.COLOR_ATTACHMENT0, gl.RGBA8],
      [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24],
    ].map(([use, format]) => {
      const store = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, x + 1, y + 1);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, use, gl.RENDERBUFFER, store);
      return store;
    });
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(x, y, 1, 1);
    this.draw(camera, true);
    const pixel = new Uint8Array(4);
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    gl.disable(gl.SCISSOR_TEST);
    gl.deleteFramebuffer(frame);
    for (const store of stores) gl.deleteRenderbuffer(store);
    return new DataView(pixel.buffer).getUint32(0, true);
  }
}
