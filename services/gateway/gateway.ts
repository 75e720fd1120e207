import type { Runtime } from '#libs/service/runtime.ts';
import type { Load } from './load.ts';
import type { Metrics } from './metrics.ts';
import type { ToolLog } from './tool-log.ts';

/** What one gateway replica's routes share. */
export interface Gateway extends Runtime {
  load: Load;
  metrics: Metrics;
  toolLog: ToolLog;
}
