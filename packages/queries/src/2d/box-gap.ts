/** `Space.boundBoxGap` for rectangles. */
export function boundBoxGap(out: Float64Array, boxes: Float64Array, frame: Float64Array): void {
  const cos = frame[0];
  const sin = frame[1];
  const halfU = boxes[2];
  const halfV = boxes[3];
  const halfX = boxes[6];
  const halfY = boxes[7];
  const x = boxes[4] - (frame[4] + cos * boxes[0] - sin * boxes[1]);
  const y = boxes[5] - (frame[5] + sin * boxes[0] + cos * boxes[1]);

  const gapX = Math.abs(x) - halfX - (Math.abs(cos) * halfU + Math.abs(sin) * halfV);
  const gapY = Math.abs(y) - halfY - (Math.abs(sin) * halfU + Math.abs(cos) * halfV);
  let best = Math.max(gapX, gapY);
  const squared = gapX * gapX + gapY * gapY;
  if (gapX > 0 && gapY > 0 && squared > 0) {
    const nx = x < 0 ? -gapX : gapX;
    const ny = y < 0 ? -gapY : gapY;
    const guestReach = Math.abs(nx * cos + ny * sin) * halfU + Math.abs(ny * cos - nx * sin) * halfV;
    best = (nx * x + ny * y - gapX * halfX - gapY * halfY - guestReach) / Math.sqrt(squared);
  }

  const gapU = Math.abs(x * cos + y * sin) - halfU - (Math.abs(cos) * halfX + Math.abs(sin) * halfY);
  const gapV = Math.abs(y * cos - x * sin) - halfV - (Math.abs(sin) * halfX + Math.abs(cos) * halfY);
  out[0] = Math.max(best, gapU, gapV);
}
