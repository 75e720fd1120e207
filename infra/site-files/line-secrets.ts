import { Secret } from '#libs/config/secret.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { LINES } from '#libs/contracts/fields.ts';
import type { DataFolder } from '../data-folder.ts';

/** Gives each line that names no secret the one kept in the data folder, which only `generate` may add to. */
export function fillLineSecrets(sites: Site[], data: DataFolder, { generate }: { generate: boolean }): void {
  const lacking = sites.flatMap((site) =>
    LINES.flatMap((line) => {
      const settings = site[line];
      return settings && !settings.secret ? [{ site, line, settings, name: `${site.id}/${line}` }] : [];
    }),
  );
  const secrets = generate ? data.ensureSecrets(lacking.map(({ name }) => name)) : data.secrets();
  for (const { site, line, settings, name } of lacking) {
    const value = secrets[name];
    if (!value) {
      throw new SetupError(
        `${site.dir}/site.yaml: ${line}.secret: Set it. Only an all-in-one "foyer up" generates one.`,
      );
    }
    settings.secret = new Secret(value, ['gateway']);
  }
}
