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
  const { people, accepted, wronglyOpened } = measureNames(chosen);
  const figures = `${(accepted * 100).toFixed(1)}% accepted, ${(wronglyOpened * 100).toFixed(3)}% wrongly opened`;
  console.log(`${part}, ${people} people: ${figures}`);
}
