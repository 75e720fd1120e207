// All of Foyer in one process, as `foyer up` runs it, except that its parent moves business time and reads its memory.
import { serve } from '#infra/cli/serve.ts';
import { Clock } from '#infra/world/clock.ts';
import { PACE } from '#libs/config/operating.ts';

const [sites = '', data = ''] = process.argv.slice(2);
const clock = new Clock(new Date());
// Pruning is polled by the real clock, so it must come round within each short day.
const pace = { ...PACE, longestPollMs: 5000 };
const { url } = await serve({ sites, data, host: '127.0.0.1', port: 0, now: clock.now, pace });

process.on('message', (advanceMs: number) => {
  clock.advance(advanceMs);
  gc?.();
  process.send?.(process.memoryUsage());
});
process.send?.(url);
