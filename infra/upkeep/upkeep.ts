import { BackupLedger } from '#libs/backups/ledger.ts';
import { nightlyFolder } from '#libs/backups/nightly-folder.ts';
import { Loop, Tasks } from '#libs/service/background.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { removeDeadDrafts } from '../backup/drafts.ts';
import { DataFolder } from '../data-folder.ts';
import type { ServerProcess } from '../embedded/server-process.ts';
import { describeLeftBehind, sitesWithData } from '../site-data/left-behind.ts';
import { NightlyBackup } from './nightly-backup.ts';
import { dataLeftBehind, SharedProblems } from './problems.ts';
import { keepReserve, rotateLogs } from './room.ts';
import { StorageWatch } from './storage-watch.ts';

interface Charge {
  /** It has a process if Foyer started it. */
  nats: { url: string; process?: ServerProcess };
  embedsServers: boolean;
  /** An administrator's, if this process runs every service. */
  databaseUrl: string | undefined;
}

/** Gives the check, which asks Postgres only when the sites have changed. */
function watchForDataLeftBehind(
  { sites, log }: Runtime,
  problems: SharedProblems,
  databaseUrl: string,
): () => Promise<void> {
  let checked = '';
  return async () => {
    const served = sites.all().map(({ id }) => id);
    if (served.toSorted().join() === checked) return;
    const stored = await sitesWithData(databaseUrl);
    const leftBehind = stored.filter((id) => !served.includes(id));
    const empty = served.filter((id) => !stored.includes(id));
    for (const id of leftBehind) log.warn({ site: id }, describeLeftBehind(id));
    if (leftBehind.length === 0 || empty.length === 0) problems.resolve(dataLeftBehind);
    else if (!(await problems.raise(dataLeftBehind, { cause: leftBehind.map(describeLeftBehind).join(' ') }, empty)))
      return;
    checked = served.toSorted().join();
  };
}

/** Looks after the installation as a whole, and gives the function that stops. */
export function startUpkeep(runtime: Runtime, { nats, embedsServers, databaseUrl }: Charge): () => Promise<void> {
  const data = new DataFolder(runtime.dataDir);
  const problems = new SharedProblems(runtime);
  const tasks = new Tasks((err) => runtime.log.error({ err }, 'Upkeep failed'));
  const stopping = new AbortController();
  const loops: Loop[] = [];
  const every = (ticks: number, step: () => Promise<unknown>): unknown =>
    loops.push(new Loop(tasks, ticks * runtime.pace.tickMs, step));

  const storage = new StorageWatch(runtime, problems, nats.process);
  every(2, () => storage.check());
  if (databaseUrl) every(2, watchForDataLeftBehind(runtime, problems, databaseUrl));
  if (embedsServers) {
    every(1, () => keepReserve(data));
    every(10, () => rotateLogs(data));
    every(10, async () => removeDeadDrafts(new BackupLedger(data.dir).folders));
  }
  const folder = nightlyFolder(runtime);
  if (folder && databaseUrl) {
    const nightly = new NightlyBackup(runtime, problems, folder, { natsUrl: nats.url, databaseUrl });
    every(10, () => nightly.check(stopping.signal));
  }

  return () => {
    stopping.abort();
    for (const loop of loops) loop.stop();
    return tasks.finished();
  };
}
