export function isSatFaster(): boolean {
  return true;
}
