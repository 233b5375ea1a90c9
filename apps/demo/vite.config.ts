import { defineConfig } from 'vite';

// Relative URLs let the built site work under any base path.
export default defineConfig({
  base: './',
  worker: { format: 'es' },
  build: { target: 'es2022', chunkSizeWarningLimit: 700 },
});
