import instantiate, { type Wasm } from "matc-wasm";

import type { Description, Pair, Panel, Request, View } from "./protocol";

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function parse(answer: string): unknown {
  const parsed = JSON.parse(answer) as { error?: string };
  if (parsed.error !== undefined) throw new Error(parsed.error);
  return parsed;
}

/** matc's own preview, as WebAssembly, on the page's one WebGL context. It sends `lost` and `restored`. */
export class Engine extends EventTarget {
  readonly description: Description;

  /** `canvas` is `#live`, and `bundle` is in base 64. Throws if the browser lacks what it needs. */
  static async start(canvas: HTMLCanvasElement, bundle: string): Promise<Engine> {
    const options: WebGLContextAttributes = { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true };
    const gl = canvas.getContext("webgl2", options);
    if (!gl) throw new Error("this browser offers no WebGL 2");
    const unpacked = new Blob([decode(GZIPPED_WASM)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const wasm = await instantiate({ wasmBinary: await new Response(unpacked).arrayBuffer() });

    const bytes = decode(bundle);
    const address = wasm._malloc(bytes.length);
    if (address === 0) throw new Error("there is not enough memory");
    wasm.HEAPU8.set(bytes, address);
    parse(wasm.ccall("matcLoad", "string", ["number", "number"], [address, bytes.length]));
    wasm._free(address);
    if (!wasm._matcTakeContext()) throw new Error("WebGL 2 did not start");
    return new Engine(canvas, gl, wasm);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext,
    private readonly wasm: Wasm,
  ) {
    super();
    this.description = this.send({ verb: "describe" }) as Description;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Or the browser never restores it.
      wasm._matcDropContext();
      this.dispatchEvent(new Event("lost"));
    });
    canvas.addEventListener("webglcontextrestored", () => {
      if (wasm._matcTakeContext()) this.dispatchEvent(new Event("restored"));
    });
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  ask(request: Request): Panel {
    return this.send(request) as Panel;
  }

  /** Draws the open tile on the canvas, which takes that size. */
  draw(view: View, size: Pair): void {
    if (this.canvas.width !== size[0] || this.canvas.height !== size[1]) [this.canvas.width, this.canvas.height] = size;
    this.gl.viewport(0, 0, ...size);
    this.send({ verb: "draw", view, size });
  }

  private send(request: object): unknown {
    return parse(this.wasm.ccall("matcAsk", "string", ["string"], [JSON.stringify(request)]));
  }
}
