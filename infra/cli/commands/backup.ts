import type { Command } from 'commander';
import type { Manifest } from '../../backup/format.ts';
import { DataFolder } from '../../data-folder.ts';
import { dataCommand, type JsonOptions } from '../options.ts';
import { print } from '../print.ts';

function contentsOf({ taken_at, messages, recordings }: Manifest): string {
  return `The database as of ${taken_at}, secrets, waiting messages (${messages}) and local recordings (${recordings}).`;
}

async function backUp(folder: string, options: JsonOptions): Promise<void> {
  const manifest = await (await import('../../backup/backup.ts')).backUp(new DataFolder(options.data), folder);
  print(options, manifest, `Saved to ${folder}.\n${contentsOf(manifest)}`);
}

async function restore(folder: string, options: JsonOptions): Promise<void> {
  const manifest = await (await import('../../backup/restore.ts')).restore(new DataFolder(options.data), folder);
  const next = 'Start it with "foyer up", and repeat any erasure that was made after that time.';
  print(options, manifest, `Restored to ${options.data}.\n${contentsOf(manifest)}\n${next}`);
}

export function backupCommands(program: Command): void {
  dataCommand(program, 'backup <dir>', 'save the embedded installation to a new folder; Foyer may keep running').action(
    backUp,
  );
  dataCommand(program, 'restore <dir>', 'fill an empty data folder from a backup').action(restore);
}
