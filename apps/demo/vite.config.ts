import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

/** The built demo lies in the manual's folder. In development it is the manual that is served beside the demo. */
const SITE = fileURLToPath(new URL('../../site', import.meta.url));

const missingManual: Plugin = {
  name: 'missing-manual',
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      if (!/^\/(index\.html|documents\/)/.test(request.url ?? '')) return next();
      response.setHeader('Content-Type', 'text/plain');
      response.end(
        'The manual is not built. Read it in docs/, or run `npm run docs` and start the demo again.',
      );
    });
  },
};

export default defineConfig(({ command }) => ({
  // Relative URLs let the built site work under any base path.
  base: './',
  publicDir: command === 'serve' && SITE,
  plugins: existsSync(`${SITE}/index.html`) ? [] : [missingManual],
  // Otherwise a worker's dependencies are found at its first use, which reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/**/worker.ts'] },
  worker: { format: 'es' },
  build: { target: 'es2022', chunkSizeWarningLimit: 900 },
}));
