// Bundles Foyer's own code and the console's pages into dist/. Libraries stay in node_modules, and load only when they are used.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { build as buildPages } from 'vite';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { foyer: 'infra/cli/foyer.ts', 'workbook-worker': 'libs/import/file/workbook-worker.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
await buildPages({ configFile: 'services/console/web/vite.config.ts', logLevel: 'warn' });
