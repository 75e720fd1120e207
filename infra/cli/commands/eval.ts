import { type Command, InvalidArgumentError, Option } from 'commander';
import type { EvalOptions } from '#eval/runner/commands.ts';
import type { TerminalOptions } from '#eval/runner/terminal-call.ts';
import { dataOption } from '../options.ts';

function parseRuns(text: string): number {
  if (/^([1-9]|10)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from 1 to 10.');
}

function selecting(command: Command): Command {
  return command
    .addOption(new Option('--sites <dir>', "the sites' folder (default: sites)").env('FOYER_SITES'))
    .option('--site <id>', "only this site's scenarios")
    .addOption(new Option('--samples', "Foyer's own scenarios, even if your sites have some").conflicts('site'))
    .option('--only <words>', 'only scenarios with these words in their name or category')
    .option('--runs <k>', 'how often a model plays each scenario', parseRuns, 3);
}

export function evalCommands(program: Command): void {
  const evaluate = selecting(program.command('eval'))
    .description("run <site>/scenarios, or else Foyer's own, on scratch sites; exits with 1 if any fails")
    .option('--model <name>', 'a real model plays the assistant: anthropic:<model> or openai:<model>')
    .option('--grader <name>', 'the model that grades each transcript (default: --model)')
    .option('--caller <name>', 'the model that plays personas (default: --grader)')
    .option('--verbose', 'print the transcripts that passed too')
    .option('--json', 'print JSON')
    .action(async (options: EvalOptions) => (await import('#eval/runner/commands.ts')).evaluate(options));

  selecting(evaluate.command('export'))
    .description('write scenarios as Vapi Simulations, for voice runs with every tool mocked')
    .option('--out <dir>', 'the folder to write to', 'simulations')
    .action(async (_options, command: Command) =>
      (await import('#eval/runner/commands.ts')).exportSimulations(command.optsWithGlobals()),
    );

  program
    .command('call')
    .description("play a caller on a scratch copy of a site, and see the server's decisions")
    .addOption(
      new Option('--sites <dir>', "the sites' folder (default: the running Foyer's, else sites, else the samples)").env(
        'FOYER_SITES',
      ),
    )
    .addOption(new Option('--site <id>', 'the site (default: the first with that line)').env('FOYER_SITE'))
    .addOption(dataOption())
    .option('--door', 'ring the door, not the reception')
    .option('--from <number>', "the caller id (default: a stranger's, or the callbox's)")
    .addOption(
      new Option('--slack <answer>', 'what the team answers').choices(['approve', 'deny', 'silent']).default('approve'),
    )
    .option('--model <name>', 'the model that plays the assistant (default: one whose key is set)')
    .option('--no-model', 'pick the tools yourself, even if a key is set')
    .action(async (options: TerminalOptions) =>
      (await import('#eval/runner/terminal-call.ts')).callInTerminal(options),
    );
}
