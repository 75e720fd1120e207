import type { Lead } from './passage-index.ts';

const MOST_PASSAGES = 3;
const SECOND_LEAD = 0.4;
// What is left of a term's weight once its best passage has been chosen.
const ONCE_ANSWERED = 0.5;

export interface Choice {
  id: number;
  score: number;
}

function bestOf(scores: Map<number, number>): Choice | undefined {
  let best: Choice | undefined;
  for (const [id, score] of scores) if (score > (best?.score ?? 0)) best = { id, score };
  return best;
}

/** A term's score for each passage. Its many leads mostly say the same, so only the best two count. */
function scoresOf(leads: Lead[]): Map<number, number> {
  const best = new Map<number, [number, number]>();
  for (const { scores } of leads) {
    for (const [id, score] of scores) {
      const [first, second] = best.get(id) ?? [0, 0];
      best.set(id, [Math.max(first, score), Math.max(second, Math.min(first, score))]);
    }
  }
  return new Map([...best].map(([id, [first, second]]) => [id, first + SECOND_LEAD * second]));
}

/**
 * The best passages for a question, given each term's leads. After each choice the terms that it answers count for
 * less, so "is there a fee to cancel" gets the cancellation policy as well as a price list.
 */
export function choosePassages(question: { leads: Lead[]; weight: number }[]): Choice[] {
  const terms = question.map(({ leads, weight }) => ({ scores: scoresOf(leads), weight }));
  const chosen: Choice[] = [];
  while (chosen.length < MOST_PASSAGES) {
    const totals = new Map<number, number>();
    for (const { scores, weight } of terms) {
      for (const [id, score] of scores) totals.set(id, (totals.get(id) ?? 0) + weight * score);
    }
    for (const { id } of chosen) totals.delete(id);
    const best = bestOf(totals);
    if (!best) break;
    chosen.push(best);
    for (const term of terms) {
      const share = (term.scores.get(best.id) ?? 0) / (bestOf(term.scores)?.score ?? 1);
      term.weight *= 1 - (1 - ONCE_ANSWERED) * share;
    }
  }
  return chosen;
}
