#!/usr/bin/env node
import { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import packageJson from '../../package.json' with { type: 'json' };
import { appointmentCommands } from './commands/appointments.ts';
import { callCommands } from './commands/calls.ts';
import { complianceCommands } from './commands/compliance.ts';
import { customerCommands } from './commands/customers.ts';
import { databaseCommands } from './commands/database.ts';
import { deployCommands } from './commands/deploy.ts';
import { doorCommands } from './commands/door.ts';
import { erasureCommands } from './commands/erasure.ts';
import { evalCommands } from './commands/eval.ts';
import { eventCommands } from './commands/events.ts';
import { goingLiveCommands } from './commands/going-live.ts';
import { knowledgeCommands } from './commands/knowledge.ts';
import { outreachCommands } from './commands/outreach.ts';
import { upCommands } from './commands/up.ts';
import { userCommands } from './commands/users.ts';

// Commands import their work when they run, so that help and lists start quickly.
const program = new Command('foyer')
  .description(packageJson.description)
  .version(packageJson.version)
  .showHelpAfterError();
for (const register of [
  upCommands,
  goingLiveCommands,
  customerCommands,
  appointmentCommands,
  callCommands,
  knowledgeCommands,
  doorCommands,
  outreachCommands,
  userCommands,
  complianceCommands,
  erasureCommands,
  eventCommands,
  databaseCommands,
  deployCommands,
  evalCommands,
]) {
  register(program);
}

await program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
});
