import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeCsv } from '#libs/csv/write.ts';
import { readDate, settleOrder } from './dates.ts';
import { PERSON_FIELDS, readPerson } from './person.ts';
import { openTable } from './table.ts';

const kind = {
  fields: { ...PERSON_FIELDS, date: { label: 'Date', headings: ['date'], decides: true } },
  required: ['name', 'first_name'],
  mayDecide: () => false,
};

async function rowsOf(file, options = {}) {
  const { rows } = await openTable(Array.isArray(file) ? file : [Buffer.from(file)], kind, {
    country: 'US',
    ...options,
  });
  return Readable.from(rows).toArray();
}

async function people(file) {
  return (await rowsOf(file)).map((row) => readPerson(row, 'US'));
}

const JOSE = {
  name: "José O'Brien",
  phones: ['+17275550101'],
  email: 'jose@example.com',
  addresses: ['12 Palm St, Largo, FL 33770'],
};

describe('one person reads the same from', () => {
  test.each(
    Object.entries({
      'a clean file': `name,phone,email,address\nJosé O'Brien,+17275550101,jose@example.com,"12 Palm St, Largo, FL 33770"`,
      'Excel in Europe': `\ufeffsep=;\r\nCustomers\r\n;;;\r\nE-MAIL;ADDRESS;Full Name;Phone No.\r\nJOSE@EXAMPLE.COM;12 Palm St, Largo, FL 33770;JOSÉ O'BRIEN;17275550101,0\r\n;;;\r\nTotal;;;1\r\n`,
      'tabs, with the name and address in parts': `Surname\tName\tCell\tEmail Address\tAddress\tCity\tState\tZIP\rO'BRIEN\tJosé\t="7275550101"\tjose@example.com\t12 Palm St\tLargo\tFL\t33770`,
      Jobber: `J-ID,Display Name,Company Name,First Name,Last Name,Main Phone #s,E-mails,Billing Street 1,Billing City,Fax Phone #s,Mobile Phone #s,Service Street 1,Service Street 2,Service City,Service State,Service Zip code\n7,José O'Brien,,José,O'Brien,727-555-0101,"jose@example.com, old@example.com",PO Box 4,Tampa,727-555-0999,(727) 555-0101,12 Palm St,,Largo,FL,33770`,
      'Google Contacts': `First Name,Last Name,Phonetic First Name,Organization Name,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,Address 1 - Label,Address 1 - Formatted,Address 1 - Street,Address 1 - City,Address 1 - Region,Address 1 - Postal Code\nJosé,O'Brien,,Acme,* Home,jose@example.com ::: b@example.com,Mobile,+1 727-555-0101 ::: 7275550101,Home,"12 Palm St\nLargo, FL 33770",12 Palm St,Largo,FL,33770`,
    }),
  )('%s', async (_source, file) => expect(await people(file)).toMatchObject([JOSE]));
});

test('a character may be split between chunks', async () => {
  const chunks = [...Buffer.from('name\nJosé 🌱')].map((byte) => Buffer.of(byte));
  expect(await people(chunks)).toMatchObject([{ name: 'José 🌱' }]);
});

test('rows are counted as a spreadsheet shows them', async () => {
  const rows = await rowsOf('Title\r\n\r\nname,address\r\nA,"one\r\ntwo"\r\n\r\nname,address\r\nB,three');
  expect(rows.map(({ line }) => line)).toEqual([4, 7]);
});

test('a slip in quoting is reported, not misread', async () => {
  const rows = await rowsOf('name,address\nA,1 Elm St, Largo\n"B,2 Oak St\nC,"3 Ash St"\nBob "Big" Ray,4 Fir St');
  expect(rows.map(({ damage }) => damage)).toEqual([
    expect.stringMatching(/more cells/),
    expect.stringMatching(/not closed/),
    undefined,
  ]);
});

test.each([
  [Buffer.from('name\nJosé', 'latin1'), /not UTF-8/],
  [Buffer.from('\ufeffname\nAnn', 'utf16le'), /not UTF-8/],
  ['', /empty/],
  ['Ann,727-555-0101', /No header row/],
  ['name\nAnn\n"Bob\nCy', /Row 3 has a quotation mark/],
])('a file that cannot be read says why (%#)', (file, message) => expect(rowsOf(file)).rejects.toThrow(message));

describe('dates', () => {
  const zone = 'America/New_York';

  test.each([
    '2027-02-01 14:30',
    '2027-02-01T19:30:00.000Z',
    '2027-02-01T20:30+01:00',
    '2027/2/1 2:30 PM',
    '2/1/27 2:30pm',
    '02.01.2027 14.30',
    'Monday, February 1st, 2027 at 2:30 p.m.',
    '1-Feb-27 14:30:00',
    '46419.6041666667',
  ])('%s', (written) => expect(readDate(written, 'mdy', zone).at).toEqual(new Date('2027-02-01T19:30Z')));

  test.each(['2027-02-30', '25/01/2027', 'Feb 1', '2027-02-01 13:00 pm', '2027-02-01 9:00 PST', 'soon'])(
    '%s is refused',
    (written) => expect(() => readDate(written, 'mdy', zone)).toThrow(/is not a date/),
  );

  test('take their order from the option, else the file, else the country', async () => {
    const first = async (more, options) => {
      const [row] = await rowsOf(`name,date\nA,01/02/2027\n${more}`, options);
      return readDate(row.take('date'), row.table.dateOrder, zone).day;
    };
    expect(await first('')).toBe('2027-01-02');
    expect(await first('', { country: 'GB' })).toBe('2027-02-01');
    expect(await first('B,25/02/2027')).toBe('2027-02-01');
    expect(await first('', { dates: 'dmy' })).toBe('2027-02-01');
    await expect(first('', { country: 'CA' })).rejects.toThrow(/day first or month first/);
  });
});

test('dotted dates are not guessed at in the US, and a dotted phone number is no date', async () => {
  const order = async (row, country) => (await rowsOf(`name,phone,date\n${row}`, { country }))[0].table.dateOrder;
  expect(await order('A,,01.02.2027', 'US')).toBeUndefined();
  expect(await order('A,01.23.45.67.89,01.02.2027', 'FR')).toBe('dmy');
});

test('Nan is a name, and N/A is not an email', async () => {
  expect(await people('first,last,email\nNan,Null,N/A')).toMatchObject([{ name: 'Nan Null', email: null }]);
});

describe('a written file', () => {
  test('holds no formula', async () => {
    const file = await text(writeCsv(['name'], [['=1+1', '+1', '-1', '@a', 'a;=b'].map((name) => ({ name }))]));
    expect(file.split('\r\n').slice(1, -1)).toEqual([`"'=1+1"`, `"'+1"`, `"'-1"`, `"'@a"`, '"a;=b"']);
  });

  test('reads back as it was', () => {
    const cell = fc.stringMatching(/^[=+@x]( ?[a-z,;"'|\né]){0,12}z$/);
    const property = fc.asyncProperty(fc.array(fc.record({ name: cell, address: cell })), async (items) => {
      const rows = await rowsOf(await text(writeCsv(['name', 'address'], [items])));
      expect(rows.map((row) => ({ name: row.take('name'), address: row.take('address') }))).toEqual(items);
    });
    return fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test('one mistyped date does not turn the others round', () => {
  const order = settleOrder(['13/2/2027', '2/25/2027', '2/3/2027'], 'US');
  expect(readDate('2/25/2027', order, 'UTC').day).toBe('2027-02-25');
  expect(() => readDate('2/3/2027', order, 'UTC')).toThrow('day first or month first');
});

test('the end of a range is not read as an offset', () => {
  expect(() => readDate('2027-02-03 9:00-11:00', 'mdy', 'UTC')).toThrow('two times');
});

test('a date late in a long file settles the order of the rows before it', async () => {
  const early = `name,date\n${`${'A'.repeat(200)},01/02/2027\n`.repeat(1000)}`;
  const days = async (file) => {
    const { rows } = await openTable([Buffer.from(file)], kind, { country: 'US' });
    const read = [];
    for await (const row of rows) read.push(readDate(row.take('date'), row.table.dateOrder, 'UTC').day);
    return [read.length, ...new Set(read)];
  };
  expect(await days(`${early}B,25/02/2027\nC,01/02/2027`)).toEqual([1002, '2027-02-01', '2027-02-25']);
  expect(await days(early)).toEqual([1000, '2027-01-02']);
  await expect(days(early + `${'A'.repeat(100_000)},01/02/2027\n`.repeat(81))).rejects.toThrow(/dates option/);
});

test('Total with a phone number is a customer', async () => {
  expect(await people('name,phone\nTotal,727-555-0101\nTotal,1')).toMatchObject([{ phones: ['+17275550101'] }]);
});

test('comments and footers are passed over, but not a customer who looks like one', async () => {
  const file =
    'name,phone\n# by hand\n# Bo Ray,7275550101\nPrinted by Design,7275550102\n2 customers\nPage 1 of 2\nExported on Jan 2, 2027';
  expect((await rowsOf(file)).map(({ line }) => line)).toEqual([3, 4]);
});

test('a second header in another order stops the reading', async () => {
  await expect(rowsOf('Name,Phone\nAl,7275550101\nPhone,Name\n7275550102,Bo')).rejects.toThrow(
    'Row 3 is a second header',
  );
});

test.each([
  ['Al Ray,,al@example.com\nBo Ray,7275550102,bo@example.com', { 'Column A': 'name', 'Column C': 'email' }],
  ['Name,,\nAl Ray,,al@example.com\nBo Ray,7275550102,bo@example.com', { 'Column C': 'email' }],
  [',Phone,Email\nAl Ray,,al@example.com\nBo Ray,7275550102,bo@example.com', { 'Column A': 'name' }],
])('a column with no heading is chosen by its letter, and no row is lost (%#)', async (file, columns) => {
  expect((await rowsOf(file, { columns })).map((row) => readPerson(row, 'US'))).toMatchObject([
    { name: 'Al Ray', email: 'al@example.com' },
    { name: 'Bo Ray', email: 'bo@example.com' },
  ]);
});

test.each([
  ['Phone:(727) 555-0101 Fax:(727) 555-0103 Mobile:(727) 555-0102', '+17275550102'],
  ['H: 727-555-0101 C: 727-555-0102 F: 727-555-0103', '+17275550102'],
  ['Home: 727-555-0101, Cell: 727-555-0102', '+17275550102'],
  ['727-555-0101 home 727-555-0102 cell 727-555-0103 fax', '+17275550102'],
  ['727-555-0101 727-555-0102', null],
  ['7275550101 & 7275550102', null],
  ['(727) 555-0101 | (727) 555-0102', null],
])('%s is two numbers', async (cell, mobile) => {
  const [person] = await people(`name,phone,email\nAl,"${cell}",`);
  expect([person.phones.toSorted(), person.mobile]).toEqual([['+17275550101', '+17275550102'], mobile]);
});
