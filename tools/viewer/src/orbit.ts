import type { View } from "./protocol";

type Orbit = View["orbit"];

const degreesPerHeight = 200;
/** Of the picture's height. */
const keyStep = 0.05;
const arrows: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const zoomKeys: Partial<Record<string, number>> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** `right` and `down` are in heights of the picture. */
function drag(orbit: Orbit, right: number, down: number, pans: boolean): void {
  if (pans) {
    orbit.pan = [orbit.pan[0] + (2 * right) / orbit.zoom, orbit.pan[1] - (2 * down) / orbit.zoom];
  } else {
    orbit.yaw = (orbit.yaw - right * degreesPerHeight) % 360;
    orbit.pitch = clamp(orbit.pitch + down * degreesPerHeight, -89, 89);
  }
}

function zoom(orbit: Orbit, factor: number): void {
  if (Number.isFinite(factor)) orbit.zoom = clamp(orbit.zoom * factor, 0.1, 20);
}

/** Lets the mouse, fingers and keys move the camera of `view`. */
export function steer(surface: HTMLElement, view: View, moved: () => void): void {
  const pointers = new Map<number, PointerEvent>();
  const apart = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) zoom(view.orbit, apart(event, other) / apart(before, other));
    const height = surface.clientHeight * pointers.size;
    const pans = other !== undefined || event.shiftKey || event.buttons > 1;
    drag(view.orbit, (event.clientX - before.clientX) / height, (event.clientY - before.clientY) / height, pans);
    moved();
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoom(view.orbit, Math.exp(-pixels / 600));
      moved();
    },
    { passive: false },
  );
  surface.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    const factor = zoomKeys[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? factor)) return;
    event.preventDefault();
    if (arrow) drag(view.orbit, arrow[0] * keyStep, arrow[1] * keyStep, event.shiftKey);
    zoom(view.orbit, factor ?? 1);
    moved();
  });
}
