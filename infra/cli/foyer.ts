#!/usr/bin/env node
import { Command } from 'commander';
import { ApiError } from '#libs/api-client/client.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import packageJson from '../../package.json' with { type: 'json' };
import { appointmentCommands } from './commands/appointments.ts';
import { backupCommands } from './commands/backup.ts';
import { callCommands } from './commands/calls.ts';
import { complianceCommands } from './commands/compliance.ts';
import { customerCommands } from './commands/customers.ts';
import { databaseCommands } from './commands/database.ts';
import { deployCommands } from './commands/deploy.ts';
import { doorCommands } from './commands/door.ts';
import { evalCommands } from './commands/eval.ts';
import { eventCommands } from './commands/events.ts';
import { doctorCommands, initCommand, vapiCommands } from './commands/going-live.ts';
import { outreachCommands } from './commands/outreach.ts';
import { questionCommands } from './commands/questions.ts';
import { siteCommands } from './commands/site.ts';
import { upCommands } from './commands/up.ts';
import { userCommands } from './commands/users.ts';

// Commands import their work when they run, so that help and lists start quickly.
const SECTIONS: Record<string, ((program: Command) => void)[]> = {
  'Setting up:': [initCommand, siteCommands, upCommands, vapiCommands, doctorCommands, evalCommands],
  'Running the business:': [
    customerCommands,
    appointmentCommands,
    callCommands,
    questionCommands,
    doorCommands,
    outreachCommands,
  ],
  'Access and privacy:': [userCommands, databaseCommands, complianceCommands],
  'Operating:': [eventCommands, backupCommands, deployCommands],
};

const FOOTER = `
Commands find the Foyer that runs on the data folder. To reach another, set
FOYER_URL, and FOYER_ADMIN_TOKEN to the admin token or one from "foyer tokens".`;

const program = new Command('foyer')
  .description(packageJson.description)
  .version(packageJson.version)
  .showHelpAfterError('Add --help to see what this command takes.')
  .addHelpText('after', FOOTER);
for (const [heading, registers] of Object.entries(SECTIONS)) {
  program.commandsGroup(heading);
  for (const register of registers) register(program);
}
program.helpCommand(true);

await program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof SetupError || error instanceof ApiError ? error.message : error);
  process.exit(1);
});
