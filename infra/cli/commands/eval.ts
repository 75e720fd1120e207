import { type Command, Option } from 'commander';
import type { EvalOptions } from '../../scenario-runner/commands.ts';
import type { TerminalOptions } from '../../scenario-runner/terminal-call.ts';
import { dataOption, siteOption, sitesOption, wholeNumber } from '../options.ts';

function selecting(command: Command): Command {
  return command
    .addOption(sitesOption('"sites"'))
    .addOption(dataOption())
    .option('--site <id>', "only this site's scenarios")
    .addOption(new Option('--samples', "Foyer's own scenarios, even if your sites have some").conflicts('site'))
    .option('--only <words>', 'only scenarios with these words in their name, category or file name')
    .option('--runs <count>', 'how often a model plays each scenario', wholeNumber(1, 10), 3);
}

export function evalCommands(program: Command): void {
  const evaluate = selecting(program.command('eval'))
    .description("play your sites' scenarios, or else Foyer's own; exits with 1 if any fails")
    .option('--model <name>', 'a real model plays the assistant: anthropic:<model> or openai:<model>')
    .option('--grader <name>', 'the model that grades each transcript (default: --model)')
    .option('--caller <name>', 'the model that plays personas (default: --grader)')
    .option('--at-once <count>', 'how many calls the models play at once', wholeNumber(1, 200), 4)
    .option('--verbose', 'print the transcripts that passed too')
    .option('--json', 'print JSON')
    .action(async (options: EvalOptions) => (await import('../../scenario-runner/commands.ts')).evaluate(options));

  selecting(evaluate.command('export'))
    .description('write scenarios as Vapi Simulations, for voice runs with every tool mocked')
    .option('--out <dir>', 'the folder to write to', 'simulations')
    .action(async (_options, command: Command) =>
      (await import('../../scenario-runner/commands.ts')).exportSimulations(command.optsWithGlobals()),
    );

  program
    .command('call')
    .description("play a caller on a scratch copy of a site, and see the server's decisions")
    .addOption(sitesOption('the running Foyer\'s, else "sites", else the samples'))
    .addOption(siteOption('the site; by default the first with that line'))
    .addOption(dataOption())
    .option('--door', 'ring the door, not the reception')
    .option('--from <number>', "the caller id (default: a stranger's, or the callbox's)")
    .addOption(
      new Option('--slack <answer>', 'what the team answers').choices(['approve', 'deny', 'silent']).default('approve'),
    )
    .option('--model <name>', 'the model that plays the assistant (default: one whose key is set)')
    .option('--no-model', 'pick the tools yourself, even if a key is set')
    .action(async (options: TerminalOptions) =>
      (await import('../../scenario-runner/terminal-call.ts')).callInTerminal(options),
    );
}
