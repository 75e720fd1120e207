import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const reception = {
  crews: [{ name: 'Joe' }, { name: 'Kim' }],
  services: [{ name: 'Tune-up', duration: '1h', repeats: ['weekly'] }],
};
const both = sampleSite('greenscape', { reception, door: sampleSite('office').door });
const SITES = Array.from({ length: 36 }, (_, at) => `s${at}`);
const world = await worldForFile({
  sites: Object.fromEntries(SITES.map((id) => [id, both])),
  pace: { longestPollMs: 60_000 },
  only: ['gateway', 'identity', 'calendar', 'door'],
});

/** A site that no other test has used. */
function freshSite() {
  const id = SITES.pop();
  const send = (kind, file, query = {}, type = 'text/csv') =>
    fetch(`${world.url}/api/sites/${id}/${kind}/import?${new URLSearchParams(query)}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${world.adminToken}`, 'content-type': type },
      body: file,
    }).then(async (response) => ({ status: response.status, ...(await response.json()) }));
  const list = async (path) => (await world.api('GET', `${id}/${path}`)).items;

  /** Imports after a dry run, which must say the same. */
  async function load(kind, file, query = {}, type?) {
    const preview = await send(kind, file, { ...query, dry_run: true }, type);
    const real = await send(kind, file, query, type);
    expect(real.message).toBeUndefined();
    expect(preview).toEqual({ ...real, dry_run: true });
    return real;
  }
  return {
    id,
    send,
    load,
    list,
    customers: async () => (await list('customers?limit=1000')).reverse(),
    jobs: () => list('appointments?from=2027-01-01&limit=1000'),
    passes: async () => (await list('passes?limit=1000')).filter(({ kind }) => kind === 'name').reverse(),
  };
}

const reasons = (rows) => Object.fromEntries(rows.map(({ line, reason }) => [line, reason]));
const workbookOf = (sheets) =>
  writeWorkbook(
    Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'mm/dd/yyyy hh:mm' })),
  ).toBuffer();

describe('customers', () => {
  test("are read from other products' exports", async () => {
    const site = freshSite();
    const exports = [
      'First Name,Last Name,Display Name,Mobile Number,Home Number,Work Number,Additional Emails,Do Not Service,Address_1 Street Line 1,Address_1 Street Line 2,Address_1 City,Address_1 State,Address_1 Postal Code\nHal,Ng,Hal Ng,,7275550110,,hal@example.com,true,9 Bay Rd,Apt 4,Largo,FL,33770',
      "Reference ID,First Name,Last Name,Email Address,Phone Number,Company Name,Street Address 1,City,State,Postal Code,Birthday,Memo,First Visit,Email Subscription Status\n7,Sal,Ito,sal@example.com,'+17275550111,IBM,3 Fir Ln,Salem,MA,1970,1980-01-02,Has a dog,2026-03-04,subscribed",
      'Record ID,First Name,Last Name,Email,Phone Number,Mobile Phone Number,Contact owner,Lead Status,Create Date,Street Address,City,State/Region,Postal Code\n8,Hu,Bo,hu@example.com,727-555-0112,727-555-0113,Kim,New,2026-01-01,4 Elm St,Largo,FL,33770',
      'First Name,Last Name,E-mail 1 - Value,E-mail 2 - Value,Phone 1 - Label,Phone 1 - Value,Phone 2 - Label,Phone 2 - Value,Phone 3 - Label,Phone 3 - Value\nGil,Oz,gil@example.com,g2@example.com,Home Fax,727-555-0114,Work,727-555-0115 x 214,Mobile,727-555-0116',
      'J-ID,Display Name,Company Name,Title,First Name,Last Name,Main Phone #s,E-mails,Billing Street 1,Mobile Phone #s,Fax Phone #s,Service Street 1,Service City\n9_1,Ms. Jo Orr,,Ms.,Jo,Orr,727-555-0117,"jo@example.com, jo@work",PO Box 1,727-555-0118,727-555-0119,8 Ash St,Largo',
      'Title,First Name,Last Name,Company,Business Street,Business City,Home Street,Home City,Business Fax,Business Phone,Mobile Phone,E-mail Address,E-mail Type\n,Ole,Uhl,Uhl AG,2 Mill Rd,Tampa,6 Elm St,Largo,727-555-0107,727-555-0108 x 9,727-555-0109,/o=Exchange/cn=ole,EX',
    ];
    for (const file of exports) await site.load('customers', file);
    expect(await site.customers()).toMatchObject([
      {
        phones: ['+17275550110'],
        email: 'hal@example.com',
        addresses: ['9 Bay Rd, Apt 4, Largo, FL 33770'],
        notes: 'Do Not Service: true',
      },
      { name: 'Sal Ito', company: 'IBM', notes: 'Has a dog', addresses: ['3 Fir Ln, Salem, MA 01970'] },
      { phones: ['+17275550113', '+17275550112'], mobile: '+17275550113', addresses: ['4 Elm St, Largo, FL 33770'] },
      {
        phones: ['+17275550116', '+17275550115'],
        extensions: { '+17275550115': '214' },
        other_emails: ['g2@example.com'],
      },
      { phones: ['+17275550118', '+17275550117'], email: 'jo@example.com', addresses: ['8 Ash St, Largo'] },
      { company: 'Uhl AG', phones: ['+17275550109', '+17275550108'], email: null, addresses: { length: 2 } },
    ]);
  });

  test('lose only the cell that is bad, with a note', async () => {
    const site = freshSite();
    const file = `Name,Phone,Work Phone,Email\nAl Ray,727-555-0120,555-0199,al@example\nBo Ray,727-555-0121 (wife),,no email\nCy Ray,${'7'.repeat(120_000)},,cy@example.com`;
    const { added, warnings } = await site.load('customers', file);
    expect([added, reasons(warnings)]).toEqual([
      3,
      {
        2: expect.stringMatching(/Email: "al@example" is not an email.*Work Phone: "555-0199" is not a phone/),
        3: expect.stringMatching(/"no email".*kept without its words/),
        4: 'Phone: The cell is over 2,000 characters, so it is left out.',
      },
    ]);
    expect((await site.customers()).map(({ phones }) => phones)).toEqual([['+17275550120'], ['+17275550121'], []]);
  });

  test.each([
    ['a letter', ',Tony,Russo,,', ',Toni,Russo,,'],
    ['their titles', 'Mr,,Patel,,', 'Mrs,,Patel,,'],
    ['a suffix', ',Ed,Fox,Sr.,', ',Ed,Fox,Jr.,'],
    ['a middle name', ',Ed,Fox,,,Alan', ',Ed,Fox,,,B.'],
    ['an email each', ',Lee,Kim,,a@example.com', ',Lee,Kim,,b@example.com'],
  ])('on one number are two, and possible duplicates, when %s tells them apart', async (_how, ...rows) => {
    const site = freshSite();
    const file = [
      'Phone,Title,First Name,Last Name,Suffix,Email,Middle Name',
      ...rows.map((row) => `727-555-0130,${row}`),
    ].join('\n');
    expect(await site.load('customers', file)).toMatchObject({ added: 2, warnings: [{ line: 3 }] });
    expect(await site.list('customers/duplicates')).toHaveLength(1);
    expect(await site.load('customers', file)).toMatchObject({ unchanged: 2 });
  });

  test('are counted alike by a dry run, however far apart their rows are and however common their name', async () => {
    const site = freshSite();
    const row = (at) =>
      `${at % 3 ? `Ann No${at}` : 'Pat Lee'},${at % 2 ? 7275551000 + at : ''},none@example.com,${at} Elm St`;
    const rows = Array.from({ length: 300 }, (_, at) => row(at));
    const again = ['Ann No1,7275551001,,1 New St', row(3), row(30), 'Pat Lee,,,'];
    const file = ['Name,Phone,Email,Address', ...rows, ...again].join('\n');
    const { preview } = await site.load('customers', file);
    expect(preview.slice(-4).map(({ outcome }) => outcome)).toEqual(['updated', 'unchanged', 'unchanged', 'unchanged']);
    expect(preview.at(-4)).toMatchObject({ line: 302, joins: 'Ann No1' });
    expect(await world.rows('select from identity.import_scratch')).toEqual([]);
  });

  test("keep all of a landlord's addresses, which the export gives back", async () => {
    const [site, copy] = [freshSite(), freshSite()];
    const rows = Array.from({ length: 600 }, (_, at) => `Lou Land,727-555-0140,"1 Bay Rd Apt ${at}, Largo"`);
    expect(await site.load('customers', ['Name,Phone,Address', ...rows].join('\n'))).toMatchObject({
      added: 1,
      updated: 599,
    });
    await copy.load('customers', await (await world.request('GET', `${site.id}/customers.csv`)).text());
    expect((await copy.customers())[0].addresses).toHaveLength(600);
  });

  test('have every mapped cell stored or reported', async () => {
    const site = freshSite();
    const cell = (...values) => fc.constantFrom('', ...values);
    const row = fc.tuple(
      cell('Ann Lee', 'Anne Lee', 'Bo Day'),
      cell('Acme', 'Zenith'),
      cell('7275550150', '7275550151', '5550152', '7275550153 x77'),
      cell('7275550150', '7275550154', 'ask him'),
      cell('a@example.com', 'b@example.com', 'c at nowhere'),
      cell('5 Oak St', '6 Ash St'),
      cell('Largo'),
      cell('Gate 12', 'Big dog'),
    );
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 12 }), async (rows) => {
      const filled = rows.filter((cells) => cells.some(Boolean));
      const header = ['Name', 'Company', 'Phone', 'Mobile', 'Email', 'Street', 'City', 'Notes'];
      const { warnings, problems, preview } = await site.load('customers', stringify([header, ...filled]));
      const stored = await site.customers();
      for (const [at, cells] of filled.entries()) {
        if (problems.some(({ line }) => line === at + 2)) continue;
        const { name } = preview.find(({ line }) => line === at + 2).values;
        const holds = (customer) => {
          const all = JSON.stringify([customer, reasons(warnings)[at + 2]]);
          return cells.flatMap((text) => text.split(' x')).every((text) => all.includes(text));
        };
        expect(stored.filter((customer) => customer.name === name).some(holds)).toBe(true);
      }
      await world.rows('delete from identity.customers where site = $1', [site.id]);
    });
    await fc.assert(property, { seed: 22, numRuns: 25 });
  });
});

describe('appointments', () => {
  const spans = async (site) =>
    (await site.jobs()).map(({ start_time, end_time }) =>
      [start_time, end_time].map((at) => new Date(at).toISOString().slice(5, 16)).join(' '),
    );

  test('last until their real end', async () => {
    const site = freshSite();
    const file =
      'Name,Start Date,End Date\nAl Ray,2027-03-01 09:00,2027-03-03 17:00\nBo Ray,2027-03-08 09:00,2027-03-09\nCy Ray,2027-03-11 09:00,2027-03-11';
    expect(reasons((await site.load('appointments', file)).warnings)).toEqual({
      3: expect.stringMatching(/whole of its last day/),
    });
    expect(await spans(site)).toEqual([
      '03-01T14:00 03-03T22:00',
      '03-08T14:00 03-10T05:00',
      '03-11T14:00 03-11T15:00',
    ]);
    const [{ crew, customer_id }] = await site.jobs();
    const meanwhile = { customer_id, crew, service: 'Tune-up', start_time: '2027-03-02T10:00:00-05:00' };
    expect((await world.request('POST', `${site.id}/appointments`, meanwhile)).status).toBe(409);
  });

  test("are read from other products' exports, each in its own zone", async () => {
    const site = freshSite();
    const exports = [
      'Job #,Customer name,Customer mobile number,Job description,Job status,Job created date,Job scheduled start date,Job scheduled end date,Assigned employees\n5,Al Ray,7275550160,Squeak,Scheduled,2026-12-01T09:00:00-05:00,2027-02-01T09:00:00-05:00,2027-02-01T11:00:00-05:00,Kim',
      'Start Time,End Time,Timezone,First Name,Last Name,Type,Calendar,Paid?,Date Scheduled\n"February 2, 2027 9:00 am","February 2, 2027 10:00 am",America/Denver,Bo,Ray,Tune-up,Joe,no,2026-12-01',
      'User Name,Invitee Name,Invitee Email,Invitee Time Zone,Event Type Name,Start Date & Time,End Date & Time,Location,Event Created Date & Time,Canceled,Response 1,Marked as No-Show\nKim,Cy Ray,cy@example.com,Asia/Tokyo,Tune-up,2027-02-03 09:00 am,2027-02-03 09:30 am,https://example.com/meet,2026-12-01 08:00 am,false,Hello,false',
      'Subject,Contact,Start Date,Start Time,End Date,End Time,All day event,Reminder Date,Show time as\nPatio,Di Ray,2/4/2027,12:00:00 AM,2/6/2027,12:00:00 AM,True,2/3/2027,2',
    ];
    for (const file of exports) expect(await site.load('appointments', file)).toMatchObject({ added: 1 });
    expect(await spans(site)).toEqual([
      '02-01T14:00 02-01T16:00',
      '02-02T16:00 02-02T17:00',
      '02-03T14:00 02-03T14:30',
      '02-04T05:00 02-06T05:00',
    ]);
    expect((await site.jobs()).map(({ crew, service }) => `${crew} ${service}`)).toEqual([
      'Kim Tune-up',
      'Joe Tune-up',
      'Kim Tune-up',
      'Joe Patio',
    ]);
  });

  test('are not booked on an unknown status or zone', async () => {
    const site = freshSite();
    const file =
      'Name,Start,Status,Zone\nAl Ray,2027-02-01 09:00,Quote sent,\nBo Ray,2027-02-01 10:00,Unknown,\nCy Ray,2027-02-01 11:00,Confirmed,PST';
    expect(await site.load('appointments', file)).toMatchObject({ added: 0, rejected: 3 });
    expect(await site.load('appointments', file, { yes: 'quote sent' })).toMatchObject({ added: 1, rejected: 2 });
  });

  test('become one series, even when the file gives each of its visits', async () => {
    const site = freshSite();
    const file = [
      'Name,Start,Repeat,Repeat until',
      ...['08', '15', '01'].map((day) => `Al Ray,2027-02-${day} 09:00,Every week,2027-02-28`),
    ].join('\n');
    expect(await site.load('appointments', file)).toMatchObject({ added: 2, unchanged: 1 });
    expect((await spans(site)).map((span) => span.slice(0, 5))).toEqual(['02-01', '02-08', '02-15', '02-22']);
    expect(await site.load('appointments', file)).toMatchObject({ unchanged: 3 });
  });

  test('have every mapped cell stored or reported, and a dry run says the same', async () => {
    const site = freshSite();
    const cell = (...values) => fc.constantFrom('', ...values);
    const row = fc.tuple(
      fc.constantFrom('Ann Lee', 'Bo Day'),
      fc.constantFrom('2027-02-01 09:00', '2027-02-08 09:00', '2027-02-08 09:30'),
      cell('45', '120'),
      cell('Joe', 'Zed'),
      cell('5 Oak St'),
      cell('Gate 12', 'Big dog'),
      cell('weekly', 'every 2 weeks', 'often'),
    );
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 8 }), async (rows) => {
      for (const table of ['appointments', 'series'])
        await world.rows(`delete from calendar.${table} where site = $1`, [site.id]);
      await world.rows('delete from identity.customers where site = $1', [site.id]);
      const header = ['Name', 'Start', 'Minutes', 'Crew', 'Address', 'Notes', 'Repeat', 'Repeat until'];
      const file = stringify([header, ...rows.map((cells) => [...cells, '2027-02-22'])]);
      const { warnings, problems } = await site.load('appointments', file);
      const stored = await world.rows(
        `select customers.name, to_char(start_time at time zone 'America/New_York', 'YYYY-MM-DD HH24:MI') as start,
           (extract(epoch from end_time - start_time) / 60)::int::text as length, address, job.notes, replace(repeat, '_', ' ') as repeat
         from calendar.appointments as job join identity.customers on customers.id = customer_id where job.site = $1`,
        [site.id],
      );
      for (const [at, [name, start, length, , address, notes, repeat]] of rows.entries()) {
        if (problems.some(({ line }) => line === at + 2)) continue;
        const theirs = stored.filter((job) => job.name === name && job.start === start);
        for (const [field, text] of Object.entries({ start, length, address, notes, repeat })) {
          if (text && !theirs.some((job) => job[field] === text)) expect(reasons(warnings)[at + 2]).toContain(field);
        }
      }
    });
    await fc.assert(property, { seed: 22, numRuns: 20 });
  });

  test('clash and repeat in a dry run as in a real one, across batches', async () => {
    const site = freshSite();
    const start = (at) => new Date(Date.UTC(2027, 1, 1, at)).toISOString();
    const rows = Array.from({ length: 260 }, (_, at) => `Al No${at},${start(at)},Joe`);
    const file = ['Name,Start,Crew', ...rows, rows[0], `Bo Ray,${start(1)},Joe`, `Al No2,${start(300)},`].join('\n');
    const summary = await site.load('appointments', file);
    expect(summary).toMatchObject({
      added: 262,
      unchanged: 1,
      warnings: [{ line: 263, reason: expect.stringMatching(/clashes/) }],
    });
    expect(summary.preview.at(-1).joins).toBe('Al No2');
  });
});

test("a dry run leaves free the time of a series' visits that a real run skips", async () => {
  const site = freshSite();
  await world.api('POST', `${site.id}/time-off`, { start_time: '2027-02-08' });
  const filler = Array.from({ length: 250 }, (_, at) => `Al No${at},2026-03-02 09:00,Kim,`);
  const file = [
    'Name,Start,Crew,Repeats',
    'Bo Ray,2027-02-01 09:00,Joe,weekly',
    'Cy Dee,2027-02-15 08:30,Joe,monthly',
    ...filler,
    ...['08', '15', '22'].map((day) => `Di Fox,2027-02-${day} 09:45,Joe,`),
  ];
  const { warnings } = await site.load('appointments', file.join('\n'));
  expect(warnings).toMatchObject([
    { line: 2, reason: expect.stringMatching(/later visits, which are skipped/) },
    { line: 3, reason: expect.stringMatching(/later visits, which are skipped/) },
    { line: 256, reason: expect.stringMatching(/clashes/) },
  ]);
});

test('a job is not taken on a cell that leaves its day, its end or its cancellation in doubt', async () => {
  const file = `Name,Date,Start,End date,Cancelled
    Al Ames,2027-02-03,2027-02-04 09:00,,
    Bo Ames,2027-02-03,09:00,?,
    Cy Ames,2027-02-03,09:00,,maybe
    Di Ames,2027-02-03,2027-02-03 09:00,N/A,Not cancelled
    Ed Ames,2027-02-03,09:00,,2027-01-05`;
  const { problems, preview } = await freshSite().load('appointments', file);
  expect(reasons(problems)).toEqual({
    2: expect.stringMatching(/different days/),
    3: expect.stringMatching(/not a date/),
    4: expect.stringMatching(/whether it is cancelled/),
  });
  expect(preview.map(({ values }) => values.status)).toEqual(['booked', 'cancelled']);
});

describe('visitors', () => {
  test('get no pass on a mark of doubt, or while a column that may bar them is unexplained', async () => {
    const site = freshSite();
    const marked = ['👍', '❌', 'X', 'Confirmed?', 'Approved ❌'].map((mark, at) => `Guest ${'abcde'[at]}son,${mark}`);
    expect(await site.load('passes', ['Name,Status', ...marked].join('\n'), { yes: '👍' })).toMatchObject({
      added: 1,
      rejected: 4,
    });
    for (const [heading, one, other] of [
      ['Date Scheduled', '2027-02-03', '2027-02-04'],
      ['Due', '2027-02-03', 'TBD'],
      ['Security', 'Fine', 'Banned'],
      ['Cleared', 'Yes', 'No'],
    ]) {
      const file = `Name,${heading}\nKay Mars,${one}\nPat Moon,${other}`;
      expect(await site.send('passes', file)).toMatchObject({ status: 400, message: expect.stringContaining(heading) });
    }
  });

  test('get no pass where a remark bars them, until the owner ignores its column', async () => {
    const site = freshSite();
    const file = 'Name,Notes\nKay Mars,Likes tea\nPat Moon,DO NOT ADMIT\nAl Sun,Cancelled - sick\nBo Star (banned),';
    expect(await site.load('passes', file)).toMatchObject({ added: 1, rejected: 3 });
    expect(await site.load('passes', file, { columns: '{"Notes":"ignore"}' })).toMatchObject({ added: 2, rejected: 1 });
    expect((await site.send('passes', 'Name,Watch list\nCy Sky,x\nDi Sky,')).message).toContain('"Watch list"');
  });

  test('are told what a second row for one visit leaves out', async () => {
    const file = 'Name,Arrival time,Host\nKay Mars,2027-02-03 10:00,Bob\nKay Mars,2027-02-03 10:00,Sue';
    const { warnings } = await freshSite().load('passes', file);
    expect(reasons(warnings)).toEqual({ 3: expect.stringMatching(/"Sue" is left out/) });
  });

  test('get a pass only on a status that is known to mean yes', async () => {
    const site = freshSite();
    const statuses = [
      'Approved',
      'yes',
      'Not approved',
      'Pending approval',
      'BANNED',
      'Watchlist',
      'No',
      '?',
      'Unknown',
      '',
    ];
    const file = [
      'Name,Date,Status',
      ...statuses.map((status, at) => `Guest ${'abcdefghij'[at]}son,2027-02-03,${status}`),
    ].join('\n');
    expect(await site.load('passes', file)).toMatchObject({ added: 2, rejected: 8 });
    expect((await site.passes()).map(({ value }) => value)).toEqual(['Guest Ason', 'Guest Bson']);
  });

  test.each(['Interview Date', 'Termin'])('wait until the owner says what "%s" is', async (heading) => {
    const site = freshSite();
    const file = `Visitor Name,${heading},Host\nKay Mars,2027-02-03,Bob\nPat Past,2026-11-03,Bob`;
    expect(await site.send('passes', file)).toMatchObject({
      status: 400,
      message: expect.stringContaining(heading),
      columns: [{ field: 'name' }, { needs_choice: true, samples: ['2027-02-03', '2026-11-03'] }, { field: 'host' }],
    });
    expect(await site.passes()).toEqual([]);
    expect(await site.load('passes', file, { columns: JSON.stringify({ [heading]: 'date' }) })).toMatchObject({
      added: 1,
      rejected: 1,
    });
    expect((await site.passes())[0].from).toMatch(/^2027-02-03/);
  });
});

describe('a file', () => {
  const at = (day, hour) => new Date(Date.UTC(2027, 1, day, hour, 30));
  const KINDS = {
    customers: [
      ['Name', 'Phone', 'Address'],
      ['José O’Neil', 7275550170, '1 Elm St, Largo'],
      ['Bo Ray', 7275550171, null],
    ],
    appointments: [
      ['Name', 'Start', 'End'],
      ['José O’Neil', at(13, 9), at(13, 14)],
      ['Bo Ray', at(3, 15), null],
    ],
    passes: [
      ['Name', 'Date', 'Uses'],
      ['José O’Neil', at(15, 10), 2],
      ['Bo Ray', at(3, 15), null],
    ],
  };
  const csv = (rows, delimiter, date) => stringify(rows, { delimiter, cast: { date } });
  const iso = (date) => date.toISOString().slice(0, 16).replace('T', ' ');
  const british = (date) => date.toLocaleString('en-GB', { timeZone: 'UTC' }).replace(',', '');
  const wordy = (date) => date.toLocaleString('en-US', { timeZone: 'UTC', dateStyle: 'long', timeStyle: 'short' });
  const titled = ([header, ...rows]) => [['Our list'], [], header.map((each) => each.toUpperCase()), [], ...rows];

  test.each(Object.entries(KINDS))('of %s gives the same result however it is saved', async (kind, rows) => {
    const site = freshSite();
    const western = Buffer.from(csv(rows, ',', iso).replace('’', '\x92'), 'latin1');
    const ways = [
      [csv(rows, ',', iso)],
      [csv(titled(rows), ';', british)],
      [csv(rows, '\t', wordy)],
      [western, 'text/csv; charset=windows-1252'],
      [Buffer.from(`\ufeff${csv(rows, '\t', iso)}`, 'utf16le'), 'text/plain; charset="utf-16le"'],
      [await workbookOf({ Empty: [], List: titled(rows) }), 'application/octet-stream'],
    ];
    const results = [];
    for (const [file, type] of ways) {
      const { preview } = await site.send(kind, file, { dry_run: true }, type);
      results.push(preview?.map(({ values }) => values));
    }
    expect(results[0]).toHaveLength(2);
    expect(results).toEqual(ways.map(() => results[0]));
    expect(await site.send(kind, western)).toMatchObject({
      status: 400,
      ask: 'charset',
      message: expect.stringMatching(/not UTF-8/),
    });
  });

  test('is numbered as a spreadsheet shows it, and its rejected rows can be downloaded', async () => {
    const site = freshSite();
    const rows = [
      ['Visitors'],
      [],
      ['Name', 'Date', 'Host'],
      ['Al Ray', '2027-02-03', 'one\ntwo\nthree'],
      ['Madonna', '2027-02-03', '=Bob'],
    ];
    for (const file of [
      stringify(rows),
      await workbookOf({ List: rows.map((row) => row.map((value) => ({ value, type: String }))) }),
    ]) {
      expect((await site.load('passes', file, { id: 'mine' })).problems).toMatchObject([{ line: 5, name: 'Madonna' }]);
    }
    const report = async (rows) =>
      parse(await (await world.request('GET', `${site.id}/passes/import/mine/rows.csv?rows=${rows}`)).text(), {
        bom: true,
      });
    expect(await report('rejected')).toEqual([
      ['Row', 'Reason', 'Name', 'Date', 'Host'],
      ['5', expect.stringMatching(/surname/), 'Madonna', '2027-02-03', "'=Bob"],
    ]);
    expect((await report('all')).map((cells) => cells[2])).toEqual(['Outcome', 'unchanged', 'rejected']);
    expect(await world.api('GET', `${site.id}/passes/import/mine`)).toEqual({ rows: 2 });
  });

  test('with several sheets is read by the one that is named', async () => {
    const site = freshSite();
    const file = await workbookOf({ About: [['Read me']], Clients: [['Name'], ['Al Ray']] });
    expect(await site.send('customers', file)).toMatchObject({ status: 400, sheets: ['About', 'Clients'] });
    expect((await site.send('customers', file, { sheet: 'Other' })).message).toContain('About, Clients');
    expect(await site.load('customers', file, { sheet: 'clients' })).toMatchObject({ added: 1, sheet: 'Clients' });
  });

  test('that is too large, or is no workbook, is refused with the cause', async () => {
    const site = freshSite();
    const swollen = Buffer.from(zipSync({ 'xl/worksheets/sheet1.xml': randomBytes(300_000) }));
    expect((await site.send('customers', swollen)).message).toMatch(/not an .xlsx workbook/);
    // The unpacked size, in the archive's directory.
    swollen.writeUInt32LE(201 * 2 ** 20, swollen.lastIndexOf('PK\x01\x02') + 24);
    expect(await site.send('customers', swollen)).toMatchObject({
      status: 413,
      message: expect.stringMatching(/unpacked/),
    });
    expect((await site.send('customers', `Name\nAl Ray${','.repeat(2 ** 21)}`)).message).toMatch(/Row 2 .* over 1 MB/);
    const form = await site.send('customers', '--b\n\nName\nAl Ray\n--b--', {}, 'multipart/form-data; boundary=b');
    expect(form.message).toMatch(/not in a form/);

    const headers = { authorization: `Bearer ${world.adminToken}`, 'content-length': 215 * 2 ** 20 };
    const huge = request(`${world.url}/api/sites/${site.id}/customers/import`, { method: 'POST', headers }).on(
      'error',
      () => {},
    );
    huge.write('Name\nAl Ray\n');
    expect((await new Promise((resolve) => huge.on('response', resolve))).statusCode).toBe(413);
    huge.destroy();
    expect(await site.customers()).toEqual([]);
  });

  test('is mapped, decoded and reported on from the command line', async () => {
    const site = freshSite();
    writeFileSync(
      join(world.dir, 'clientes.csv'),
      Buffer.from('Nombre;Teléfono\nJosé Ruiz;7275550180\n;7275550181', 'latin1'),
    );
    const foyer = (...args) => runFoyer(['customers', 'import', 'clientes.csv', ...args, '--site', site.id], { world });
    expect((await foyer()).stderr).toContain('--encoding windows-1252');
    expect((await foyer('--encoding', 'windows-1252')).stderr).toMatch(/Nombre +ignore +José Ruiz.*--column/s);
    const mapped = [
      '--encoding',
      'windows-1252',
      '--column',
      'Nombre=name',
      '--column',
      'Teléfono=phone',
      '--rejected',
      'left.csv',
    ];
    expect((await foyer(...mapped)).stdout).toMatch(/Row 3 was not taken.*1 added/s);
    expect(readFileSync(join(world.dir, 'left.csv'), 'utf8')).toContain('7275550181');
  });
});
