/** Figures that were read at one moment, by name. */
export type Sample = Record<string, number>;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each figure's mean over the second half of the samples: in its earlier and in its later part. */
export function lateMeans(samples: Sample[]): { name: string; earlier: number; later: number }[] {
  const [half, threeQuarters] = [0.5, 0.75].map((share) => Math.floor(samples.length * share));
  return Object.keys(samples[0] ?? {}).map((name) => {
    const values = samples.map((sample) => sample[name] ?? 0);
    return { name, earlier: mean(values.slice(half, threeQuarters)), later: mean(values.slice(threeQuarters)) };
  });
}

/** What grows steadily from nothing gains 40% between the two. The margin is for chance in small counts. */
export function hasGrown({ earlier, later }: { earlier: number; later: number }): boolean {
  return later > earlier * 1.1 + 2 * Math.sqrt(earlier + 1);
}
