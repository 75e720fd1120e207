// Prints the search's misses and its figures: npx tsx eval/knowledge/report.ts
import { score } from './score.ts';

for (const set of ['tuning', 'held-out', 'callers'] as const) {
  const outcomes = score(set);
  for (const { business, question, found } of outcomes.filter(({ right }) => !right)) {
    console.log(`  ${business}: "${question}" found ${found.join(' | ') || 'nothing'}`);
  }
  const [answered, refused] = [true, false].map((answerable) => {
    const asked = outcomes.filter((outcome) => outcome.answerable === answerable);
    return `${asked.filter(({ right }) => right).length} of ${asked.length}`;
  });
  console.log(`${set}: ${answered} right in the top three; ${refused} off topic found nothing`);
}
