import { defineConfig } from 'vitest/config';

// Generous limits: a test waits on conditions, so a slow machine only makes it slower.
const patience = { testTimeout: 90_000, hookTimeout: 90_000, expect: { poll: { timeout: 30_000, interval: 40 } } };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{libs,services,infra,eval}/**/*.test.ts'],
          exclude: ['**/*.int.test.ts'],
          isolate: false,
          ...patience,
        },
      },
      {
        test: {
          name: 'integration',
          include: ['{libs,services,infra,eval}/**/*.int.test.ts'],
          globalSetup: 'eval/testing/global-setup.ts',
          isolate: false,
          ...patience,
        },
      },
    ],
  },
});
