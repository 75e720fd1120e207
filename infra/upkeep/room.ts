import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { copyFile, rm, truncate, writeFile } from 'node:fs/promises';
import { DISK_MEGABYTES, MEGABYTE } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import type { DataFolder } from '../data-folder.ts';

const LOGS = ['nats/nats.log', 'postgres.log', 'foyer.log'];

/** Their writers keep them open and append, so each is copied and then emptied in place. */
export async function rotateLogs(data: DataFolder): Promise<void> {
  for (const file of LOGS.map((name) => data.path(name))) {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < DISK_MEGABYTES.log * MEGABYTE) continue;
    // With no room for the copy, emptying the log matters all the more.
    await copyFile(file, `${file}.1`).finally(() => truncate(file));
  }
}

/** Holds some room while there is plenty, and gives it up when the disk is full. Gives the megabytes then free. */
export async function keepReserve(data: DataFolder): Promise<number> {
  const [file, free] = [data.path('reserve'), await freeMegabytes(data.dir)];
  if (free < DISK_MEGABYTES.full - DISK_MEGABYTES.reserve) await rm(file, { force: true });
  else if (free > DISK_MEGABYTES.forCallsOnly && !existsSync(file)) {
    // A disk that compresses would give zeros no room.
    await writeFile(file, Array(DISK_MEGABYTES.reserve).fill(randomBytes(MEGABYTE)));
  }
  return freeMegabytes(data.dir);
}

export async function checkRoomToStart(data: DataFolder): Promise<void> {
  const free = await keepReserve(data);
  if (free < DISK_MEGABYTES.reserve / 2) {
    throw new SetupError(`The disk of ${data.dir} is full: ${free} MB is free. Make room, and start again.`);
  }
}
