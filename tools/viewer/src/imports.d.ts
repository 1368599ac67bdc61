// What pack.ts supplies.

declare const GZIPPED_WASM: string;

declare module "*.css" {
  const text: string;
  export default text;
}

/** tools/matc/viewer/web_main.cpp. */
declare module "matc-wasm" {
  export interface Wasm {
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(address: number): void;
    _matcTakeContext(): number;
    _matcDropContext(): void;
    ccall(name: string, result: "string", types: ("string" | "number")[], values: (string | number)[]): string;
  }
  export default function instantiate(options: { wasmBinary: ArrayBuffer }): Promise<Wasm>;
}
