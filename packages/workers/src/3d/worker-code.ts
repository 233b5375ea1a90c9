/**
 * worker/main.ts and all that it imports, as one script. scripts/bundle-worker.js writes this module.
 *
 * A worker that starts from a string needs nothing of a bundler. One that starts from a file's URL breaks wherever the
 * file is not copied along: in Vite's pre-bundled dependencies, in a server's bundle, and on a CDN of another origin.
 */
export declare const WORKER_CODE: string;
