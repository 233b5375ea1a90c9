// Packages that ship no types.

declare module 'bunny' {
  const bunny: { positions: number[][]; cells: number[][] };
  export default bunny;
}

declare module 'teapot' {
  export { default } from 'bunny';
}
