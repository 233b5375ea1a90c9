/** `UntransformRays`, with the arithmetic of `untransformPoint` and `unrotate`, so the same to the bit. */
export function untransformRays(rays: Float64Array, count: number, m: Float64Array): boolean {
  let isValid = true;
  for (let at = 0; at < 6 * count; at += 6) {
    const x = rays[at] - m[9];
    const y = rays[at + 1] - m[10];
    const z = rays[at + 2] - m[11];
    const dx = rays[at + 3];
    const dy = rays[at + 4];
    const dz = rays[at + 5];
    if (dx * dx + dy * dy + dz * dz === 0) isValid = false;
    rays[at] = m[0] * x + m[3] * y + m[6] * z;
    rays[at + 1] = m[1] * x + m[4] * y + m[7] * z;
    rays[at + 2] = m[2] * x + m[5] * y + m[8] * z;
    rays[at + 3] = m[0] * dx + m[3] * dy + m[6] * dz;
    rays[at + 4] = m[1] * dx + m[4] * dy + m[7] * dz;
    rays[at + 5] = m[2] * dx + m[5] * dy + m[8] * dz;
  }
  return isValid;
}
