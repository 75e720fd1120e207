import { type Command, Option } from 'commander';
import type { DoctorOptions } from '../../going-live/doctor.ts';
import type { InitOptions } from '../../going-live/init/init.ts';
import { TRADES } from '../../going-live/init/trades.ts';
import type { SyncOptions } from '../../going-live/sync.ts';
import { dataCommand, dataOption, type JsonOptions, sitesOption, wholeNumber } from '../options.ts';

function onSiteFiles(command: Command): Command {
  return command
    .addOption(sitesOption("the running Foyer's"))
    .option('--site <id>', 'only this site')
    .addOption(dataOption())
    .option('--url <url>', "Foyer's public address (default: FOYER_PUBLIC_URL, here or in the running Foyer)");
}

export function initCommand(program: Command): void {
  program
    .command('init')
    .argument('[id]', "the site's id, and its folder's name (default: from the business's name)")
    .description("write a new site's folder; in a terminal it asks for what the flags leave out")
    .addOption(sitesOption())
    .option('--name <name>', 'the name of the business')
    .option('--trade <trade>', `the template to start from: ${Object.keys(TRADES).join(', ')} (default: other)`)
    .option('--timezone <zone>', "such as America/New_York (default: this machine's)")
    .option('--country <code>', 'such as GB (default: US)')
    .option('--office-phone <number>', 'where transfers go')
    .option('--number <number>', "the receptionist's Vapi number")
    .option('--callbox <number>', "the callbox's own number; it gives the site a door")
    .option('--door-number <number>', 'the Vapi number that the callbox dials')
    .option('--no-reception', 'a door only')
    .addOption(new Option('--vapi-key <key>', "Vapi's private key").env('VAPI_API_KEY'))
    .option('--smtp-url <url>', 'a mail server, such as smtps://user:password@host:465')
    .option('--email-from <address>', 'the address that mail comes from')
    .action(async (id: string | undefined, options: InitOptions) =>
      (await import('../../going-live/init/init.ts')).init(id, options),
    );
}

export function vapiCommands(program: Command): void {
  const vapi = program.command('vapi').description('point your Vapi numbers at Foyer');
  onSiteFiles(vapi.command('sync'))
    .description("point the sites' Vapi numbers at Foyer, and save an assistant for web calls; shows the changes first")
    .option('--dry-run', 'only show the changes')
    .option('-y, --yes', 'do not ask before making them')
    .option('--undo', 'restore what the numbers had before, and delete the saved assistant')
    .action(async (options: SyncOptions) => (await import('../../going-live/sync.ts')).sync(options));
}

export function doctorCommands(program: Command): void {
  onSiteFiles(program.command('doctor'))
    .description('try each configured part, and give the fixes; exits with 1 if any fails')
    .option('--call', 'then wait while you ring the number, and follow that call')
    .option('--door', 'with --call: follow a call to the door')
    .option('--wait <seconds>', 'with --call: how long each step may take', wholeNumber(1, 3600), 120)
    .option('--json', 'print JSON')
    .action(async (options: DoctorOptions) => (await import('../../going-live/doctor.ts')).doctor(options));

  dataCommand(program, 'status', "show each service's replicas and backlog; exits with 1 if one has no replica").action(
    async (options: JsonOptions) => (await import('../../going-live/status.ts')).status(options),
  );
}
