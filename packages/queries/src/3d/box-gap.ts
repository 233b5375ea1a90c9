/** `Space.boundBoxGap` for boxes. The guest's axes are u, v and w. */
export function boundBoxGap(out: Float64Array, boxes: Float64Array, frame: Float64Array): void {
  const ux = frame[0];
  const uy = frame[1];
  const uz = frame[2];
  const vx = frame[3];
  const vy = frame[4];
  const vz = frame[5];
  const wx = frame[6];
  const wy = frame[7];
  const wz = frame[8];
  const halfU = boxes[3];
  const halfV = boxes[4];
  const halfW = boxes[5];
  const halfX = boxes[9];
  const halfY = boxes[10];
  const halfZ = boxes[11];
  const x = boxes[6] - (frame[9] + ux * boxes[0] + vx * boxes[1] + wx * boxes[2]);
  const y = boxes[7] - (frame[10] + uy * boxes[0] + vy * boxes[1] + wy * boxes[2]);
  const z = boxes[8] - (frame[11] + uz * boxes[0] + vz * boxes[1] + wz * boxes[2]);

  const gapX = Math.abs(x) - halfX - (Math.abs(ux) * halfU + Math.abs(vx) * halfV + Math.abs(wx) * halfW);
  const gapY = Math.abs(y) - halfY - (Math.abs(uy) * halfU + Math.abs(vy) * halfV + Math.abs(wy) * halfW);
  const gapZ = Math.abs(z) - halfZ - (Math.abs(uz) * halfU + Math.abs(vz) * halfV + Math.abs(wz) * halfW);
  const nx = gapX <= 0 ? 0 : x < 0 ? -gapX : gapX;
  const ny = gapY <= 0 ? 0 : y < 0 ? -gapY : gapY;
  const nz = gapZ <= 0 ? 0 : z < 0 ? -gapZ : gapZ;
  const squared = nx * nx + ny * ny + nz * nz;
  let best = Math.max(gapX, gapY, gapZ);
  if (squared > 0) {
    const anchorReach = Math.abs(nx) * halfX + Math.abs(ny) * halfY + Math.abs(nz) * halfZ;
    const guestReach =
      Math.abs(nx * ux + ny * uy + nz * uz) * halfU +
      Math.abs(nx * vx + ny * vy + nz * vz) * halfV +
      Math.abs(nx * wx + ny * wy + nz * wz) * halfW;
    best = (nx * x + ny * y + nz * z - anchorReach - guestReach) / Math.sqrt(squared);
  }

  const reachU = halfU + Math.abs(ux) * halfX + Math.abs(uy) * halfY + Math.abs(uz) * halfZ;
  const reachV = halfV + Math.abs(vx) * halfX + Math.abs(vy) * halfY + Math.abs(vz) * halfZ;
  const reachW = halfW + Math.abs(wx) * halfX + Math.abs(wy) * halfY + Math.abs(wz) * halfZ;
  out[0] = Math.max(
    best,
    Math.abs(x * ux + y * uy + z * uz) - reachU,
    Math.abs(x * vx + y * vy + z * vz) - reachV,
    Math.abs(x * wx + y * wy + z * wz) - reachW,
  );
}
