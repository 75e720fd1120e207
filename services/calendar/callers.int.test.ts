// Whom a caller books for and with, what they are told, and how much they may do.
import { describe, expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { attachMessage, erasePerson } from '#libs/contracts/calendar.ts';

const site = (reception, more = {}) => sampleSite('greenscape', { ...more, reception });
const dental = {
  crews: [
    { name: 'Dr. Lind', by_name: true, hours: { 'tue,thu': '09:00-15:00' } },
    { name: 'Dr. Patel', by_name: true },
  ],
  services: [
    { name: 'Filling', duration: '1h', aliases: ['cavity'], for: 'existing' },
    { name: 'First exam', duration: '1h', for: 'new' },
    { name: 'Cleaning', duration: '1h', terms: { en: 'There is a $25 fee', es: 'Hay un cargo de $25.' } },
  ],
  cancellation: { within: '36h', terms: 'There is a $30 late fee.' },
};
const trades = {
  crews: [
    { name: 'North', zips: ['34683', '34684'] },
    { name: 'South', zips: ['33701', '33704'] },
  ],
  services: [{ name: 'Repair', duration: '2h', arrival_window: '4h', needs_address: true }],
};
const visits = { crews: 3, services: [{ name: 'Visit', duration: '1h', needs_address: true }] };
const calls = { crews: 20, services: [{ name: 'Call', duration: '30m', repeats: 'weekly' }] };
const world = await worldForFile({
  sites: {
    dental: site(dental, { languages: ['en', 'es'] }),
    trades: site(trades),
    visits: site(visits),
    clinic: site(
      { ...calls, identity: 'code' },
      { email: { smtp_url: 'smtp://127.0.0.1:1', from: 'desk@example.com' } },
    ),
    calls: site({ ...calls, ceilings: { bookings_a_call: 2, bookings_a_day: 3, unidentified_an_hour: 4 } }),
    hushed: site(
      { ...visits, identity: 'code' },
      { email: { smtp_url: 'smtp://127.0.0.1:1', from: 'desk@example.com' } },
    ),
    leeds: site(
      { ...visits, service_area: { zips: ['LS1'], zip: undefined, miles: undefined } },
      { country: 'GB', timezone: 'Europe/London' },
    ),
  },
  only: ['gateway', 'settings', 'identity', 'calendar', 'compliance'],
});

const HOME = '12 Oak Street, Saint Petersburg, FL 33701';
const RENTAL = '8 Lake Road, Palm Harbor, FL 34683';
let lastNumber = 7272000000;
const ring = (site, from = `+1${++lastNumber}`) => Object.assign(world.call(site, 'reception', { from }), { from });
const stored = (site, { appointment_id }) => world.api('GET', `${site}/appointments/${appointment_id}`);

async function known(site, name, phone = `+1${++lastNumber}`) {
  const { id } = await world.api('POST', `${site}/customers`, { name, phone });
  return Object.assign(ring(site, phone), { customer_id: id });
}

async function book(call, wish, details = {}) {
  const { status, slots } = await call.tool('check_availability', wish);
  expect(status).toBe('available');
  return call.tool('book_event', { slot_id: slots[0].slot_id, ...details });
}

describe('households', () => {
  test('two children have one time with two crews, and their parent hears and changes both', async () => {
    const parent = await known('dental', 'Dan Ortiz');
    const { slots } = await parent.tool('check_availability', { when: 'January 19 at 10', service: 'Cleaning' });
    const bookFor = (name) => parent.tool('book_event', { slot_id: slots[0].slot_id, name });
    const [lucy, max] = [await bookFor('Lucy Ortiz'), await bookFor('Max Ortiz')];
    expect([lucy, max]).toMatchObject([
      { for: 'Lucy Ortiz', staff: 'Dr. Lind', said: expect.stringMatching(/^I have Lucy Ortiz booked/) },
      { for: 'Max Ortiz', staff: 'Dr. Patel' },
    ]);
    expect((await bookFor('Lucy Ortiz')).appointment_id).toBe(lucy.appointment_id);

    const again = ring('dental', parent.from);
    expect((await again.tool('event_lookup')).appointments.map((each) => each.for).sort()).toEqual([
      'Lucy Ortiz',
      'Max Ortiz',
    ]);
    expect((await again.tool('event_lookup', { name: 'Max Ortiz' })).appointments).toHaveLength(1);
    expect(await again.tool('delete_event', { appointment_id: max.appointment_id })).toMatchObject({
      status: 'cancelled',
      for: 'Max Ortiz',
    });

    await ask(
      world.bus,
      erasePerson,
      { customer_id: parent.customer_id, call_ids: [parent.id, again.id], phones: [] },
      { site: 'dental' },
    );
    expect(await stored('dental', lucy)).toMatchObject({
      status: 'booked',
      customer_name: 'Lucy Ortiz',
      booked_by: null,
    });
  });

  test("another holder's appointment is told only once they are named", async () => {
    const first = await known('dental', 'Vera Kim');
    const second = await known('dental', 'Joon Kim', first.from);
    await world.api('POST', 'dental/appointments', {
      customer_id: second.customer_id,
      service: 'Filling',
      start_time: '2027-01-20T10:00',
    });
    await first.tool('client_lookup', { name: 'Vera Kim' });
    expect(await first.tool('event_lookup')).toMatchObject({
      status: 'none',
      said: "I don't see anything for you. Is it for someone else?",
    });
    expect((await first.tool('event_lookup', { name: 'Joon Kim' })).said).toMatch(/^Joon Kim has Filling/);
  });

  test('two properties have one time, and a repeat adds to the notes of its own', async () => {
    const call = ring('visits');
    const at = (address, notes) => book(call, { when: 'January 19 at 10' }, { name: 'Ada Lovelace', address, notes });
    const [home, rental] = [await at(HOME, 'Gate 12'), await at(RENTAL, 'Dog')];
    expect((await at('12 Oak St', 'Ring twice')).appointment_id).toBe(home.appointment_id);
    expect(await stored('visits', home)).toMatchObject({ address: HOME, notes: 'Gate 12\nRing twice' });
    expect(await stored('visits', rental)).toMatchObject({ address: RENTAL, notes: 'Dog' });
  });

  test('with identity by code, nothing of an earlier appointment is told or changed', async () => {
    const call = await known('clinic', 'Ada Lovelace');
    const { id: appointment_id } = await world.api('POST', 'clinic/appointments', {
      customer_id: call.customer_id,
      start_time: '2027-01-19T10:00',
    });
    const { slots } = await call.tool('check_availability', { when: 'January 20 at 9' });
    const args = { appointment_id, slot_id: slots[0].slot_id, when: 'an hour later' };
    for (const tool of ['event_lookup', 'check_availability', 'update_event', 'delete_event']) {
      const result = await call.tool(tool, tool === 'event_lookup' ? {} : args);
      expect(JSON.stringify(result)).not.toMatch(/nineteenth|01-19/);
      expect(result.said).toContain('code');
    }
    expect(await stored('clinic', { appointment_id })).toMatchObject({
      status: 'booked',
      start_time: '2027-01-19T10:00:00-05:00',
    });
  });

  test('with identity by code, a booking tells neither the name nor a street on file', async () => {
    const call = await known('hushed', 'Grace Hopper');
    await world.api('PATCH', `hushed/customers/${call.customer_id}`, { addresses: [HOME, RENTAL] });
    const wish = { when: 'January 21 at 9', service: 'Visit' };
    const results = [await book(call, wish), await book(call, wish, { address: '12 Oak St' })];
    expect(results).toMatchObject([{ status: 'invalid' }, { status: 'booked' }]);
    expect(JSON.stringify(results)).not.toMatch(/Hopper|Oak|Lake/);
  });

  test('"myself" is the caller, and one of two surnames is asked about', async () => {
    const call = await known('visits', 'María José García-López');
    const bookFor = (name) => book(call, { when: 'January 22 at 9' }, { name, address: HOME });
    expect(await bookFor('Maria Garcia')).toMatchObject({ status: 'ambiguous' });
    expect(await bookFor('myself')).toMatchObject({ for: 'María José García-López' });
  });

  test('a service may be for new or for existing customers only', async () => {
    const [old, fresh] = [await known('dental', 'Ada Lovelace'), ring('dental')];
    const status = async (call, service, hour) =>
      (await book(call, { when: `January 22 at ${hour}`, service }, { name: 'Ada Lovelace' })).status;
    expect([await status(old, 'First exam', 9), await status(fresh, 'CAVITY', 9)]).toEqual(['invalid', 'invalid']);
    expect([await status(old, 'cavity', 9), await status(fresh, 'First exam', 10)]).toEqual(['booked', 'booked']);
  });
});

describe('staff and places', () => {
  test('one who is asked for is never swapped, and another who is free sooner is mentioned', async () => {
    const call = await known('dental', 'Ada Lovelace');
    const wish = { service: 'Filling', staff: 'dr lind' };
    const soonest = await call.tool('check_availability', { ...wish, when: 'soonest' });
    expect(soonest.said).toBe('Dr. Patel is free sooner. Tomorrow Dr. Lind has nine, ten or eleven. Which suits?');
    await book(await known('dental', 'Bo Chen'), { ...wish, when: 'tomorrow at 9' });
    const gone = await call.tool('book_event', { slot_id: soonest.slots[0].slot_id });
    expect(gone.status).toBe('taken');
    expect(new Set(gone.slots.map(({ staff }) => staff))).toEqual(new Set(['Dr. Lind']));
    expect(
      (await call.tool('check_availability', { ...wish, when: 'Friday', staff: 'Dr. Nguyen' })).instruction,
    ).toContain('Dr. Lind; Dr. Patel');

    const { appointment_id } = await call.tool('book_event', { slot_id: gone.slots[0].slot_id });
    const wednesday = await call.tool('check_availability', { when: 'Wednesday at 10', appointment_id });
    expect(wednesday.said).toBe(
      'Only Dr. Patel is free then. Dr. Lind has ten or nine on Thursday the fourteenth or eleven tomorrow. Which suits?',
    );
  });

  test('a customer gets the one whom they had last', async () => {
    const call = await known('dental', 'Ada Lovelace');
    const past = { service: 'Filling', start_time: '2026-12-01T10:00', crew: 'Dr. Patel', override: true };
    await world.api('POST', 'dental/appointments', { ...past, customer_id: call.customer_id });
    expect((await book(call, { when: 'January 26 at 10', service: 'Filling' })).staff).toBe('Dr. Patel');
    const same = await call.tool('check_availability', {
      when: 'January 26 at 10',
      service: 'Filling',
      staff: 'Same as last time',
    });
    expect(same).toMatchObject({ status: 'alternatives', said: expect.stringContaining('Dr. Patel has') });
  });

  test('a new customer gets the crew that is already nearest that day', async () => {
    const { customer_id } = await known('visits', 'Bo Chen');
    for (const [crew, address] of [
      ['Crew 2', HOME],
      ['Crew 3', RENTAL],
    ]) {
      await world.api('POST', 'visits/appointments', { customer_id, crew, address, start_time: '2027-01-21T08:00' });
    }
    const booked = await book(
      ring('visits'),
      { when: 'January 21 at 11', address: '3 Elm Street, Palm Harbor, FL 34684' },
      { name: 'Ada Lovelace' },
    );
    expect(await stored('visits', booked)).toMatchObject({
      crew: 'Crew 3',
      address: '3 Elm Street, Palm Harbor, FL 34684',
    });
  });

  test.each([
    ['trades', '9 Gulf Shore Boulevard, Naples, Florida'],
    ['trades', '4 Bay Street, Tampa, FL 33602'],
    ['leeds', '5 Union Street, Leeds LS10 1AB'],
  ])('a caller to %s hears first that %s is not served', async (site, address) => {
    expect(await ring(site).tool('check_availability', { when: 'Friday', address })).toMatchObject({
      status: 'out_of_area',
      slots: [],
    });
  });

  test("a window takes as many jobs as fit, from its territory's crew", async () => {
    const { slots, said } = await ring('trades').tool('check_availability', {
      when: 'tomorrow morning',
      address: RENTAL,
    });
    expect(said).toBe('I have a time tomorrow, Tuesday, January twelfth, between eight a m and noon. Would that suit?');
    const callers = [ring('trades'), ring('trades'), ring('trades')];
    const results = [];
    for (const call of callers)
      results.push(await call.tool('book_event', { slot_id: slots[0].slot_id, name: 'Ada Lovelace', address: RENTAL }));
    expect(results.map(({ status }) => status)).toEqual(['booked', 'booked', 'taken']);
    expect(await stored('trades', results[1])).toMatchObject({
      crew: 'North',
      start_time: '2027-01-12T10:00:00-05:00',
      window: { start_time: '2027-01-12T08:00:00-05:00', end_time: '2027-01-12T12:00:00-05:00' },
    });
    expect((await callers[1].tool('event_lookup')).said).toContain('between eight a m and noon');
  });
});

describe('what is said', () => {
  test('an offer is short, in the order of the country, and later ones count from it', async () => {
    const call = ring('visits');
    const said = async (when, on = call) => (await on.tool('check_availability', { when })).said;
    expect(await said('January 26')).toBe('On Tuesday the twenty-sixth I have eight, noon or five. Which suits?');
    expect(await said('Thursday at 3')).toBe(
      'I have a time on Thursday, January twenty-eighth, at three p m. Would that suit?',
    );
    expect(await said('an hour later')).toContain('January twenty-eighth, at four p m');
    expect(await said('2 March at 9', ring('leeds'))).toContain('on Tuesday the second of March, at nine a m');
  });

  test("a move's wishes count from the visit", async () => {
    const call = await known('calls', 'Eve Moss');
    const { id: appointment_id } = await world.api('POST', 'calls/appointments', {
      customer_id: call.customer_id,
      start_time: '2027-01-26T11:00',
    });
    const first = async (when) =>
      (await ring('calls', call.from).tool('check_availability', { when, appointment_id })).slots[0].start_time.slice(
        5,
        16,
      );
    expect(await Promise.all(['Thursday', 'in the afternoon', '10:30', 'earlier', 'an hour later'].map(first))).toEqual(
      [expect.stringMatching(/^01-28/), '01-26T12:00', '01-26T10:30', '01-26T10:30', '01-26T12:00'],
    );
  });

  test.each(['en', 'es'])('no offer in %s has more than three times or 25 words', async (language) => {
    for (const when of ['next week', 'February', 'soonest', 'Sunday at 7 pm', 'in August', 'Thursday afternoon']) {
      for (const staff of [undefined, 'Dr. Lind']) {
        const { said, slots } = await ring('dental').tool('check_availability', {
          when,
          service: 'Filling',
          staff,
          language,
        });
        // Whom a service is for is one of its terms, which are not counted.
        const offer = said.replace(/^Filling (is only|es solo) .*?\. /, '');
        expect([offer.split(' ').length <= 25, slots.length <= 3], said).toEqual([true, true]);
      }
    }
  });

  test('terms are said once a call, in its language, and a late cancellation is asked twice', async () => {
    const call = await known('dental', 'Ana Ruiz');
    const wish = { when: 'tomorrow at 4', service: 'Cleaning', language: 'es' };
    expect((await call.tool('check_availability', wish)).said).toBe(
      'Hay un cargo de $25. Dr. Patel tiene mañana, martes doce de enero, a las cuatro de la tarde. ¿Le conviene?',
    );
    expect((await call.tool('check_availability', wish)).said).not.toContain('$25');
    const booked = await book(call, wish);
    const cancel = (id) => call.tool('delete_event', { appointment_id: booked.appointment_id }, id);
    expect([(await cancel('a')).status, (await cancel('a')).status]).toEqual(['terms', 'terms']);
    expect((await stored('dental', booked)).status).toBe('booked');
    expect((await cancel('b')).status).toBe('cancelled');
    expect((await stored('dental', booked)).terms).toEqual(['Hay un cargo de $25.', 'There is a $30 late fee.']);
  });

  test("a message sits once on the caller's own appointment", async () => {
    const call = await known('dental', 'Ada Lovelace');
    const booked = await book(call, { when: 'January 27 at 9', service: 'Filling' });
    const attach = (request) =>
      ask(world.bus, attachMessage, { message: 'Running late', ...request }, { site: 'dental' });
    expect(await attach({ customer_ids: ['another'], appointment_id: booked.appointment_id })).toEqual({
      appointment_id: null,
    });
    for (const _ of [1, 2]) await attach({ customer_ids: [call.customer_id] });
    expect((await stored('dental', booked)).notes).toBe('Running late');
  });
});

describe('ceilings', () => {
  const slotIds = async (count) => {
    const offers = Array.from({ length: count }, (_, at) =>
      ring('calls').tool('check_availability', { when: `January 20 at ${9 + at}:00` }),
    );
    return (await Promise.all(offers)).map(({ slots }) => slots[0].slot_id);
  };
  const booked = (results) => results.filter(({ status }) => status === 'booked').length;
  const warnings = () =>
    world.events.filter(({ type, data }) => type === 'notice.raised' && /ceiling/.test(data.title));

  test('a call and a number have theirs, on any replica, and the owner is told once', async () => {
    await world.addReplica(['calendar']);
    const ids = await slotIds(8);
    const first = await known('calls', 'Ada Lovelace');
    const onOneCall = await Promise.all(ids.slice(0, 4).map((slot_id) => first.tool('book_event', { slot_id })));
    expect(onOneCall.map(({ status }) => status).sort()).toEqual(['booked', 'booked', 'limit', 'limit']);
    expect(
      booked(
        await Promise.all(ids.slice(4).map((slot_id) => ring('calls', first.from).tool('book_event', { slot_id }))),
      ),
    ).toBe(1);
    await expect.poll(warnings).toHaveLength(1);

    await world.api('PATCH', `calls/customers/${first.customer_id}`, { trusted: true });
    expect((await book(first, { when: 'January 21 at 9' })).status).toBe('booked');
  });

  test('callers with no caller id share one, and must leave a number', async () => {
    const [slot_id] = await slotIds(1);
    const web = (more) =>
      world.call('calls', 'reception', { web: true }).tool('book_event', { slot_id, name: 'Bo Chen', ...more });
    expect((await web({})).status).toBe('unidentified');
    expect(
      booked(await Promise.all([1, 2, 3, 4, 5, 6, 7].map((at) => web({ phone_number: `813-555-010${at}` })))),
    ).toBe(4);
    await expect.poll(warnings).toHaveLength(2);
  });

  test('one web call that loops books nothing with no way to reach it, and five with ever new names and numbers', async () => {
    const web = world.call('visits', 'reception', { web: true });
    const wish = (day) => ({ when: `February ${day} at 9` });
    await web.tool('create_client', { full_name: 'Lou Per' });
    expect((await book(web, wish(1), { address: HOME })).status).toBe('unidentified');
    const statuses = [];
    for (const [at, name] of ['Al Fox', 'Bea Gray', 'Cy Hunt', 'Dot Ives', 'Ed Jay', 'Flo Kerr'].entries())
      statuses.push((await book(web, wish(at + 1), { name, address: HOME, phone_number: `813-555-020${at}` })).status);
    expect(statuses.join(' ')).toBe('booked booked booked booked booked limit');
  });

  test('a series counts once', async () => {
    const call = await known('calls', 'Cy Young');
    for (const when of ['Friday at 9', 'Friday at 10'])
      expect((await book(call, { when, repeat: 'weekly' })).status).toBe('booked');
  });

  test('a fourth change in a day waits for the owner', async () => {
    const call = await known('calls', 'Di Park');
    const first = await book(call, { when: 'January 25 at 9' });
    const { appointment_id } = first;
    const statuses = [];
    for (const hour of [10, 11, 12, 1]) {
      const again = ring('calls', call.from);
      const { slots } = await again.tool('check_availability', { when: `January 25 at ${hour}`, appointment_id });
      statuses.push((await again.tool('update_event', { appointment_id, slot_id: slots[0].slot_id })).status);
    }
    expect(statuses).toEqual(['rescheduled', 'rescheduled', 'rescheduled', 'requested']);
    expect((await stored('calls', first)).start_time).toContain('T12:00');
    const [request] = (await world.api('GET', 'calls/requests?status=open')).items;
    await world.api('POST', `calls/requests/${request.id}/accept`, {});
    expect((await stored('calls', first)).start_time).toContain('T13:00');
    expect((await call.tool('delete_event', { appointment_id })).status).toBe('requested');
  });
});

describe("a job's new address", () => {
  test('can be undone, and past the ceiling it waits for the owner', async () => {
    const call = await known('visits', 'Eva Moss');
    const first = await book(call, { when: 'February 22 at 9' }, { address: HOME });
    const { appointment_id } = first;
    const move = async (hour, address?) => {
      const { slots } = await call.tool('check_availability', { when: `February 22 at ${hour}`, appointment_id });
      await call.tool('update_event', { appointment_id, slot_id: slots[0].slot_id, address });
    };
    await move(10, RENTAL);
    expect((await stored('visits', first)).address).toBe(RENTAL);
    await world.api('POST', `visits/appointments/${appointment_id}/undo`, {});
    await move(11);
    await move(12);
    expect((await call.tool('update_event', { appointment_id, address: RENTAL })).status).toBe('requested');
    expect((await stored('visits', first)).address).toBe(HOME);
    const [request] = (await world.api('GET', 'visits/requests?status=open')).items;
    await world.api('POST', `visits/requests/${request.id}/accept`, {});
    expect(await stored('visits', first)).toMatchObject({
      address: RENTAL,
      start_time: expect.stringContaining('T12:00'),
    });
    await expect.poll(() => world.events.some(({ data }) => data.title === 'Address changed: Visit')).toBe(true);
  });

  test("in another crew's territory needs a time from that crew", async () => {
    const call = await known('trades', 'Gil Roy');
    const first = await book(call, { when: 'February 23 at 8', address: HOME });
    const change = { appointment_id: first.appointment_id, address: RENTAL };
    expect((await call.tool('update_event', change)).instruction).toContain('check_availability');
    const { slots } = await call.tool('check_availability', { ...change, when: 'February 23 at 8' });
    await call.tool('update_event', { ...change, slot_id: slots[0].slot_id });
    expect(await stored('trades', first)).toMatchObject({ address: RENTAL, crew: 'North' });
  });
});

describe('an offer', () => {
  test('says once, before any time, that a service is only for others', async () => {
    const wish = { service: 'Filling', when: 'March 3' };
    const stranger = ring('dental');
    const first = await stranger.tool('check_availability', wish);
    expect(first.said).toMatch(/^That's only for existing customers\. On Wednesday/);
    expect(first.instruction).toContain('First exam; Cleaning');
    expect((await stranger.tool('check_availability', wish)).said).toMatch(/^On Wednesday/);
    const patient = await known('dental', 'Nora Quill');
    expect((await patient.tool('check_availability', wish)).said).toMatch(/^On Wednesday/);
    const exam = await patient.tool('check_availability', { ...wish, service: 'First exam' });
    expect(exam.said).toMatch(/^That's only for new customers\./);
  });

  test('gives no window as wished that opens too early or ends too late', async () => {
    const offer = (when) => ring('trades').tool('check_availability', { when });
    expect((await offer('March 4 after 11')).slots).toMatchObject([{ start_time: '2027-03-04T12:00:00-05:00' }, {}]);
    const early = await offer('March 4, done by 10');
    expect(early).toMatchObject({
      status: 'alternatives',
      said: expect.stringMatching(/^We only book arrival windows/),
    });
    expect((await offer('March 4 in the morning')).status).toBe('available');
  });

  test('lists its times in the order in which it says them', async () => {
    const { said, slots } = await ring('visits').tool('check_availability', { when: 'March 4, as late as possible' });
    expect(said).toContain('five, four or three');
    expect(slots.map(({ start_time }) => start_time.slice(11, 13))).toEqual(['17', '16', '15']);
  });

  test('that named someone who is then taken is booked with another, and the caller is told', async () => {
    const [call, wish] = [ring('dental'), { service: 'First exam', when: 'March 9 at 10' }];
    const { slots } = await call.tool('check_availability', wish);
    await book(ring('dental'), wish, { name: 'Omar Vance' });
    const { said } = await call.tool('book_event', { slot_id: slots[0].slot_id, name: 'Pia Wolfe' });
    expect(said).toMatch(/^Dr. Lind isn't free then. I have .+ booked for First exam with Dr. Patel/);
  });

  test('is no longer counted from once the visit has moved', async () => {
    const call = await known('visits', 'Rhea Stone');
    const { appointment_id } = await book(call, { when: 'March 8 at 9' }, { address: HOME });
    const { slots } = await call.tool('check_availability', { appointment_id, when: 'Tuesday morning' });
    await call.tool('update_event', { appointment_id, slot_id: slots.at(-1).slot_id });
    const later = await call.tool('check_availability', { appointment_id, when: 'an hour later' });
    expect(later.slots).toMatchObject([{ start_time: '2027-03-09T12:00:00-05:00' }]);
  });
});

// Last, as it moves the clock.
test('a window is found by any time within it, and is still to come until it closes', async () => {
  const call = await known('trades', 'Sam Thorne');
  const { appointment_id } = await book(call, { when: 'March 10 in the morning' }, { address: HOME });
  const found = async (when) => (await ring('trades', call.from).tool('event_lookup', { when })).appointments;
  expect(await found('March 10 at 11')).toMatchObject([{ appointment_id }]);
  expect(await found('March 10 at noon')).toEqual([]);
  world.clock.set('2027-03-10T11:00-05:00');
  expect(await found()).toMatchObject([{ appointment_id }]);
});
