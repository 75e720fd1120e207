import type { z } from 'zod';
import { discardDrafts, matchCustomers } from '#libs/contracts/identity.ts';
import type { ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import type { Scratch } from '#libs/db/scratch.ts';
import { importFile, type Stored } from '#libs/import/import.ts';
import { RowProblem } from '#libs/import/row.ts';
import { mayDecideSchedule } from '#libs/import/schedule.ts';
import type { Context } from '#libs/service/context.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { refreshStatistics } from '../sql/appointments.ts';
import { FIELDS, readJob, type WrittenJob } from './row.ts';
import { storeJobs } from './store.ts';

const NO_CUSTOMER = 'It fits no one customer. Give a name, and a phone or an email that only they have.';
const CLEAN_UP_MS = 30_000;
// What exports of jobs say about the bill, about the act of booking, or about the zone in which the guest booked.
const BESIDE_THE_POINT =
  /\b(?:date (?:re)?scheduled|invoiced?|payment|paid|due|reason|marketing|subscription|attendees|show time as|invitee time zone|response \d+|travel|on job)\b/;

// A job is matched to its customer as well as stored.
const ROWS_A_JOB = 2;
// A series lists months of visits at once, and has the whole diary meanwhile.
const ROWS_A_SERIES = 25;

type Match = z.output<typeof matchCustomers.reply>['matches'][number];

async function findCustomers(context: Context, jobs: WrittenJob[], draft: string | undefined): Promise<Match[]> {
  // Only where work is still to come does an address go on the customer's file.
  const people = jobs.map(({ person, address, status, end, recurrence }) => {
    const isComing = status === 'booked' && (end > context.now || recurrence);
    return { ...person, addresses: address && isComing ? [address] : [] };
  });
  return (await context.ask(matchCustomers, { people, create: true, draft })).matches;
}

async function store(
  context: Context,
  jobs: WrittenJob[],
  drafts: Scratch | undefined,
  matches: Match[],
): Promise<(Stored | RowProblem)[]> {
  const matched = jobs.flatMap((job, at) => (matches[at] ? { customer_id: matches[at].id, ...job } : []));
  const outcomes = (await storeJobs(context, matched, drafts)).values();
  return matches.map((match) => {
    if (!match) return new RowProblem(NO_CUSTOMER);
    const { outcome, notes = [] } = outcomes.next().value as Stored;
    return { outcome, joins: match.is_new ? undefined : match.name, notes: [...match.notes, ...notes] };
  });
}

export async function importJobs(context: Context, request: ImportRequest): Promise<ImportSummary> {
  const { site } = context;
  let draft: string | undefined;
  try {
    return await importFile(context, request, {
      fields: FIELDS,
      required: ['date', 'start'],
      mayDecide: (heading, values) => !BESIDE_THE_POINT.test(heading) && mayDecideSchedule(heading, values),
      read: (row) => readJob(row, site, request.yes ?? []),
      weigh: ({ recurrence }) => (recurrence ? ROWS_A_SERIES : ROWS_A_JOB),
      lookUp: (jobs, drafts) => {
        draft = drafts?.run;
        return findCustomers(context, jobs, draft);
      },
      store: (jobs, drafts, matches) => store(context, jobs, drafts, matches),
      refreshStatistics,
      show: ({ person, service, crew = '', start, end, address, status = '', recurrence }) => ({
        customer: person.name,
        phone: person.phones[0] ?? '',
        service,
        crew,
        start_time: isoWithOffset(start, site.timezone),
        end_time: isoWithOffset(end, site.timezone),
        repeat: recurrence?.repeat ?? '',
        address: address ?? '',
        status,
      }),
    });
  } finally {
    if (draft) await context.within(CLEAN_UP_MS).ask(discardDrafts, { draft });
  }
}
