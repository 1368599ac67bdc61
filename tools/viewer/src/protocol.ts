// What the page asks of the viewer, and its answers: tools/matc/viewer/requests.cpp.

export type Pair = [number, number];

export interface View {
  orbit: { yaw: number; pitch: number; zoom: number; pan: Pair };
  lighting: { azimuth: number; elevation: number; intensity: number };
  backdrop: number;
  seconds: number;
}

export interface Description {
  /** Of the still pictures. */
  view: View;
  size: Pair;
  meshes: string[];
  backdrops: string[];
}

export interface Control {
  label: string;
  widget: "numbers" | "color" | "toggle" | "choice" | "text" | "guessed" | "label";
  value: string;
  numbers: number[];
  ranges: Pair[];
  /** The components of one element. */
  rows: number;
  whole: boolean;
  words: string[];
  help: string;
  unused: boolean;
  changed: boolean;
}

export type Group = "values" | "standIns" | "textures" | "state" | "shaders";

export interface Place {
  pass: number;
  group: Group;
  index: number;
}

/** The tile that is open, and the changes to all tiles. */
export interface Panel {
  drawable: boolean;
  animated: boolean;
  problems: string[];
  mesh: number;
  passes: ({ name: string } & Record<Group, Control[]>)[];
  lines: string;
  patch: string;
  changeCount: number;
}

/** Each is answered with a Panel. */
export type Request =
  | { verb: "open"; tile: number }
  | { verb: "mesh"; mesh: number }
  | { verb: "set"; place: Place; value: string | number[] }
  | { verb: "revert"; place: Place }
  | { verb: "revertAll" };
