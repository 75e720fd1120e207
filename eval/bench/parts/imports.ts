import writeWorkbook from 'write-excel-file/node';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { USUAL_TOOLS } from '../call-routes.ts';
import { Installation } from '../installation.ts';
import { fire } from '../load.ts';
import { timeDuring } from '../route.ts';
import { benchSite, customersFile, importAppointments, importCustomers, nameOf } from '../seed.ts';
import { phoneOf, Shots } from '../shots.ts';
import { figure, table, verdict } from '../table.ts';
import { peakMegabytes } from '../usage.ts';

const CUSTOMERS = 100_000;
const ADDRESSES = 5000;

/** Large imports at one site, while another takes calls. */
export async function imports(vapi: FakeVapi): Promise<void> {
  const site = benchSite(vapi.url);
  const installation = await new Installation({ usual: site, large: site, landlord: site, workbook: site }).start();
  const at = (id: string, customers: number): Shots => new Shots(installation.running, vapi, id, customers);
  const [usual, large] = [at('usual', 10_000), at('large', CUSTOMERS)];
  const send = (to: Shots, query: string, expected: string, file: string | Buffer): Promise<unknown> =>
    fire(to.api('POST', `customers/import${query}`, expected, file));

  const file = customersFile(CUSTOMERS);
  const flats = Array.from(
    { length: ADDRESSES },
    (_, at) => `Lou Land,${phoneOf(0)},"${at % 50} Bay St Apt ${at}, Largo, FL"`,
  );
  const rows = Array.from({ length: CUSTOMERS }, (_, at) => [nameOf(at), phoneOf(at), `c${at}@example.com`]);
  const workbook = await writeWorkbook([['Name', 'Phone', 'Email'], ...rows]).toBuffer();
  const all = `"added":${CUSTOMERS},`;
  const cases: [what: string, limitSeconds: number | undefined, work: () => Promise<unknown>][] = [
    [`A dry run of ${figure(CUSTOMERS)} customers`, undefined, () => send(large, '?dry_run=true', all, file)],
    [`${figure(CUSTOMERS)} customers`, 20, () => send(large, '', all, file)],
    ['The same file again', undefined, () => send(large, '', `"unchanged":${CUSTOMERS},`, file)],
    [
      `One customer with ${figure(ADDRESSES)} addresses`,
      2,
      () => send(at('landlord', 1), '', '"added":1,', `name,phone,address\n${flats.join('\n')}`),
    ],
    [`${figure(CUSTOMERS)} appointments`, undefined, () => importAppointments(large)],
    [`${figure(CUSTOMERS)} customers in a workbook`, undefined, () => send(at('workbook', 1), '', all, workbook)],
  ];

  try {
    await importCustomers(usual);
    await installation.rest();
    const row = table('Imports', 'File', 'Seconds', 'Tool p99 meanwhile, ms', "Foyer's peak memory so far, MB", '');
    for (const [what, limitSeconds = Infinity, work] of cases) {
      const { workMs, p99 } = await timeDuring(USUAL_TOOLS, usual, work);
      row(what, workMs / 1000, p99, peakMegabytes(installation.pid), verdict(workMs < limitSeconds * 1000 && p99 < 50));
      await installation.rest();
    }
  } finally {
    await installation.remove();
  }
}
