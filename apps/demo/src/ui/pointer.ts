import type { Ray } from '../gl/camera.js';
import type { Drag, Scene } from '../scene.js';

/** A press that strays fewer pixels than this is a tap. */
const TAP_PIXELS = 6;

/** A drag stops at the canvas's edge, so that nothing is carried out of reach. */
const shareOf = (offset: number, size: number): number => Math.min(Math.max(offset / size, 0), 1);

/** Mouse and touch: a drag moves what it grabs or else the camera, and a wheel or a pinch zooms. */
export function followPointer(canvas: HTMLCanvasElement, current: () => Scene): void {
  const pressed = new Map<number, PointerEvent>();
  let drag: Drag | undefined;
  let strayed = 0;

  const rayOf = ({ offsetX, offsetY }: PointerEvent): Ray =>
    current().camera.rayAt(shareOf(offsetX, canvas.clientWidth), shareOf(offsetY, canvas.clientHeight));
  const spread = (): number => {
    const [a, b] = pressed.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    const isFirst = pressed.size === 1;
    drag = isFirst ? current().grab?.(rayOf(event)) : undefined;
    strayed = isFirst ? 0 : Infinity;
  };

  canvas.onpointermove = (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return;
    const [x, y] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const spreadBefore = pressed.size > 1 ? spread() : undefined;
    pressed.set(event.pointerId, event);
    strayed += Math.hypot(x, y);
    if (spreadBefore) current().camera.zoom(spreadBefore / spread());
    else if (drag) drag(rayOf(event), event);
    else current().camera.drag(x / canvas.clientHeight, y / canvas.clientHeight);
  };

  canvas.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && !drag && strayed < TAP_PIXELS) current().tap?.(rayOf(event));
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);

  canvas.onwheel = (event) => {
    event.preventDefault();
    current().camera.zoom(
      Math.exp(event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 0.001 : 0.03)),
    );
  };
}
