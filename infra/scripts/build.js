// Bundles Foyer's own code into dist/. Libraries stay in node_modules, and load only when they are used.
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['infra/cli/foyer.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});

const pages = 'services/console/web/vite.config.ts';
if (existsSync(pages)) await (await import('vite')).build({ configFile: pages, logLevel: 'warn' });
