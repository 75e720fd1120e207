import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

// A new machine knows no durations, and a long file that starts last keeps the run waiting. A fault run mostly waits
// and a browser mostly computes, so each has the other beside it.
const FIRST = [
  'faults/short-run',
  'console/pages',
  'console/settings-pages',
  'faults/outages',
  'console/schedule',
  'faults/cluster',
  'console/',
  'infra/',
];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    function rank({ moduleId, project }: TestSpecification): number {
      if (project.name === 'unit') return FIRST.length + 1;
      const at = FIRST.findIndex((part) => moduleId.includes(`/${part}`));
      return at < 0 ? FIRST.length : at;
    }
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

// Generous limits: a test waits on conditions, so a slow machine only makes it slower.
const patience = { testTimeout: 90_000, hookTimeout: 90_000, expect: { poll: { timeout: 30_000, interval: 40 } } };

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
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
          setupFiles: 'eval/testing/no-orphans.ts',
          isolate: false,
          ...patience,
        },
      },
    ],
  },
});
