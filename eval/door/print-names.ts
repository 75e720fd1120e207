// Prints the name-matching figures: npx tsx eval/door/print-names.ts names.tsv
import { readFileSync } from 'node:fs';
import { isInTuningHalf, measureNames, readNameTurns } from './names.ts';

const turns = readNameTurns(readFileSync(process.argv[2] ?? 0, 'utf8'));
const parts = {
  'Tuning half': turns.filter(isInTuningHalf),
  'Other half': turns.filter((turn) => !isInTuningHalf(turn)),
  All: turns,
};
for (const [part, chosen] of Object.entries(parts)) {
  const { people, calls, atFirst, withinThree, wronglyOpened } = measureNames(chosen);
  const percent = (share: number, digits = 1): string => `${(share * 100).toFixed(digits)}%`;
  const figures = `${percent(atFirst)} in at once, ${percent(withinThree)} within three, ${percent(wronglyOpened, 3)} wrongly`;
  console.log(`${part}, ${people} people on ${calls} calls: ${figures}`);
}
