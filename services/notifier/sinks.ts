import { SetupError } from '#libs/config/setup-error.ts';

const SINKS = ['discord', 'reachy'] as const;
type Sink = (typeof SINKS)[number];

/** The sinks that this process runs: those in `FOYER_SINKS`, or all. */
export function chosenSinks({ FOYER_SINKS }: NodeJS.ProcessEnv): readonly Sink[] {
  const names = FOYER_SINKS?.toLowerCase().match(/[^\s,]+/g) ?? SINKS;
  const unknown = names.find((name) => !SINKS.includes(name as Sink));
  if (unknown) throw new SetupError(`FOYER_SINKS: "${unknown}" is not a sink. The sinks are ${SINKS.join(' and ')}.`);
  return names as readonly Sink[];
}
