// npx tsx eval/knowledge/report.ts [--misses]   Prints the search's figures, and the tuning set's misses if asked.
import { KINDS, score, type Trial, tally } from './score.ts';

const HELD_OUT = ['held-out/same-trades', 'held-out/new-trades'] as const;
const TRIALS: Trial[] = [{ set: 'tuning' }, ...HELD_OUT.flatMap((set) => [{ set }, { set, asModel: true }])];

for (const trial of TRIALS) {
  const name = `${trial.set}, ${trial.asModel ? "a model's arguments" : "the caller's words"}`;
  const outcomes = score(trial);
  // Whoever reads the held-out misses can no longer help tuning to them.
  const misses =
    process.argv.includes('--misses') && trial.set === 'tuning' ? outcomes.filter(({ right }) => !right) : [];
  for (const { business, question, found } of misses) {
    console.log(`  ${business}: "${question}" found ${found.join(' | ') || 'nothing'}`);
  }
  const figures = KINDS.map((kind) => ({ kind, ...tally(outcomes, kind) })).filter(({ asked }) => asked > 0);
  console.log(`${name}: ${figures.map(({ kind, right, asked }) => `${kind} ${right} of ${asked}`).join('; ')}`);
}
