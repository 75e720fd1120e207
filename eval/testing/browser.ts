import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { ensureProgram, type Installed, type Program } from '#infra/embedded/programs.ts';

export const CHROMIUM: Program = { name: 'chromium', binaries: ['chromium'], apt: 'chromium' };

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

const UNWANTED_FEATURES = [
  // Each window would load two pages for its address bar, which take more of the processor than most tests do.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  // This list replaces Playwright's, so it repeats what of that keeps the browser offline and its input prompt.
  ...[
    'AimEnabled',
    'LensOverlay',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PreconnectToSearch',
  ],
  ...['AvoidCorsURLLoaderRestartOnRedirect', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose'],
  ...['HttpsFirstBalancedModeAutoEnable', 'HttpsUpgrades', 'PaintHolding', 'ThirdPartyStoragePartitioning'],
];

/** An unpacked Debian package still looks under /usr for its program, its sound library and its fonts. */
function relocated({ binDir, env }: Installed): { executablePath: string; env?: NodeJS.ProcessEnv } {
  if (!env.LD_LIBRARY_PATH) return { executablePath: join(binDir, 'chromium') };
  const usr = join(binDir, '..');
  const libraries = env.LD_LIBRARY_PATH.split(delimiter).flatMap((dir) => [dir, join(dir, 'pulseaudio')]);
  const fonts = join(usr, 'fonts.conf');
  if (!existsSync(fonts)) {
    const dirs = `<dir>${usr}/share/fonts</dir><dir>/usr/share/fonts</dir>`;
    writeFileSync(fonts, `<fontconfig>${dirs}<cachedir>${usr}/font-cache</cachedir></fontconfig>`);
  }
  return {
    executablePath: join(usr, 'lib/chromium/chromium'),
    env: { ...process.env, LD_LIBRARY_PATH: libraries.join(delimiter), FONTCONFIG_FILE: fonts },
  };
}

/** Starts the browser that `CHROMIUM_PATH` names, else this machine's Chromium, which is fetched if need be. */
export async function launchBrowser(): Promise<Browser> {
  const { CHROMIUM_PATH } = process.env;
  const program = CHROMIUM_PATH ? { executablePath: CHROMIUM_PATH } : relocated((await ensureProgram(CHROMIUM))[0]);
  const args = [...OFFLINE, '--disable-gpu', '--mute-audio', `--disable-features=${UNWANTED_FEATURES}`];
  return chromium.launch({ ...program, args });
}
