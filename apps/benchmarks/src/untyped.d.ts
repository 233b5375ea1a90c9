// Packages that ship no types.

declare module 'bunny' {
  const bunny: { positions: number[][]; cells: number[][] };
  export default bunny;
}

declare module 'box-intersect' {
  export default function intersect(boxes: number[][], visit: (i: number, j: number) => void): void;
}
