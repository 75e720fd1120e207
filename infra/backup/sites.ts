import { constants, existsSync } from 'node:fs';
import { access, cp, mkdir, readdir } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { siteDirs } from '#libs/config/site-folder.ts';
import { flushToDisk } from '#libs/files/disk.ts';

// It is not among the parts that every backup has: older ones lack it.
const SITES = 'sites';
const NOT_SETTINGS = ['.git', 'node_modules'];

/** Saves the sites folder with what its links lead to. Whatever holds the backup, or a folder in `except`, is left out. */
export async function saveSites(sitesDir: string, backup: string, except: string[]): Promise<void> {
  if (siteDirs(sitesDir).length === 0) return;
  const isLeftOut = (path: string): boolean =>
    NOT_SETTINGS.includes(basename(path)) ||
    [backup, ...except].some((folder) => (resolve(folder) + sep).startsWith(resolve(path) + sep));
  // What Foyer cannot read, such as a link that leads nowhere, is no part of a site.
  const filter = (path: string): Promise<boolean> =>
    access(path, constants.R_OK).then(
      () => !isLeftOut(path),
      () => false,
    );
  const saved = join(backup, SITES);
  await mkdir(saved);
  for (const name of await readdir(sitesDir))
    await cp(join(sitesDir, name), join(saved, name), { recursive: true, dereference: true, filter });
  for (const name of await readdir(saved, { recursive: true })) await flushToDisk(join(saved, name));
}

/** Gives whether they were restored. A folder that holds sites is left alone, as its files may be newer. */
export async function restoreSites(backup: string, sitesDir: string): Promise<boolean> {
  if (!existsSync(join(backup, SITES)) || siteDirs(sitesDir).length > 0) return false;
  await cp(join(backup, SITES), sitesDir, { recursive: true, force: false });
  return true;
}
