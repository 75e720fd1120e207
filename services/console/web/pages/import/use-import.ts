import { useMutation, useQuery } from '@tanstack/preact-query';
import { ApiError, download, filled, type Reply } from '../../lib/api.ts';
import { refreshSite } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';

export type Kind = 'customers' | 'appointments' | 'passes';
export type Summary = Reply<'POST customers/import'>;
export type Layout = Pick<Summary, 'columns' | 'fields' | 'sheets' | 'sheet'>;

/** A file, and how the owner has said to read it. */
export interface Choice {
  file: Blob;
  charset?: string;
  sheet?: string;
  dates?: string;
  yes?: string;
  columns?: Record<string, string>;
}

/** The latest preview or import. */
interface Run {
  start(choice: Choice, isPreview: boolean): void;
  isPreview: boolean;
  /** While it runs. */
  rowsDone: number | undefined;
  summary: Summary | undefined;
  error: Error | null;
  /** What a refusal asks the owner to choose, with what there is to choose from. */
  question: Partial<Layout> & { ask?: string };
  save(rows: 'all' | 'rejected'): Promise<void>;
}

export function useImport(kind: Kind): Run {
  const site = useSite();
  const { mutate, variables, data, error, isPending } = useMutation({
    mutationFn: ({ choice, id, isPreview }: { choice: Choice; id: string; isPreview: boolean }) => {
      const { file, columns, ...options } = choice;
      const fields = { ...filled(options), columns: JSON.stringify(columns), id, dry_run: isPreview };
      return site.send(`POST ${kind}/import`, fields, { file });
    },
    onSettled: (_summary, _error, { isPreview }) => void (isPreview || refreshSite(site.id)),
  });
  const id = variables?.id ?? '';
  const progress = useQuery({
    queryKey: ['import', id],
    queryFn: () => site.send(`GET ${kind}/import/:id`, { id }),
    enabled: isPending,
    refetchInterval: 500,
  });
  return {
    start: (choice, isPreview) =>
      mutate({ choice, isPreview, id: crypto.getRandomValues(new Uint32Array(3)).join('-') }),
    isPreview: variables?.isPreview ?? true,
    rowsDone: isPending ? (progress.data?.rows ?? 0) : undefined,
    summary: data,
    error,
    question: error instanceof ApiError ? error.body : {},
    save: (rows) => download(site.open(`GET ${kind}/import/:id/rows.csv`, { id, rows }), `${rows}-rows.csv`),
  };
}
