import { type Command, InvalidArgumentError, Option } from 'commander';
import { PLACES } from '#libs/config/operating.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { tuneHeap } from '../../tune-heap.ts';
import { dataOption, sitesOption, wholeNumber } from '../options.ts';
import type { ServeOptions } from '../serve.ts';

function parseServices(list: string): ServiceName[] {
  const names = list.split(',').map((name) => name.trim()) as ServiceName[];
  if (names.every((name) => SERVICE_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The services are ${SERVICE_NAMES.join(', ')}.`);
}

function listening(command: Command): Command {
  return command
    .hook('preAction', tuneHeap)
    .addOption(dataOption())
    .addOption(
      new Option(
        '--port <port>',
        `the port to listen on; by default ${PLACES.port}, or a free one if FOYER_PUBLIC_URL is not set`,
      )
        .env('PORT')
        .argParser(wholeNumber(0, 65_535)),
    )
    .option('--host <address>', 'the address to listen on', PLACES.host);
}

export function upCommands(program: Command): void {
  listening(program.command('up'))
    .description('serve the sites, starting NATS and Postgres unless NATS_URL and DATABASE_URL name them')
    .addOption(sitesOption())
    .option('--only <a,b>', `run only these of ${SERVICE_NAMES.join(', ')}`, parseServices)
    .action(async (options: ServeOptions) => void (await (await import('../serve.ts')).serve(options)));

  listening(program.command('demo'))
    .description('serve the two sample sites, with a week of sample data, and play three calls')
    .action(async (options: Omit<ServeOptions, 'sites'>) => (await import('../../demo/demo.ts')).demo(options));
}
