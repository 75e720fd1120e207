// A made-up week at the sample business, so that the console has something to show. Each call really goes through Foyer.
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { atSite, type Client } from '../cli/client.ts';
import type { SimulatedCall } from '../simulator/call.ts';
import { Play } from './play.ts';

const SITE = 'greenscape';

const PEOPLE = [
  ['Priya Raman', '418 Coffee Pot Boulevard, St. Petersburg, Florida'],
  ['Tom Okafor', '77 Snell Isle Boulevard, St. Petersburg, Florida'],
  ['Helen Brandt', '1530 Druid Road, Clearwater, Florida'],
  ['Marcus Webb', '9 Harbor Lane, Largo, Florida'],
  ['June Takahashi', '2604 Bayshore Boulevard, Tampa, Florida'],
  ['Carl Duffy', '345 Beach Boulevard, Gulfport, Florida'],
  ['Renee Alvarez', '860 Park Street, St. Petersburg, Florida'],
  ['Walt Sorensen', '52 Edgewater Drive, Dunedin, Florida'],
] as const;

type Person = (typeof PEOPLE)[number];
type Episode = (play: Play, person: Person) => Promise<void>;

const books =
  (service: string, when: string, repeat?: string): Episode =>
  async (play, [name, address]) => {
    play.caller(`I'd like to book ${service.toLowerCase()}${repeat ? ' every week' : ''}, ${when} if you can.`);
    const slot_id = await play.offer({ when, service, repeat });
    play.caller(`The first is fine. It's ${name}, at ${address}.`);
    await play.tool('book_event', { slot_id, name, address }, 'booked');
    await play.end({ summary: `${name} booked ${service.toLowerCase()}.`, category: 'booking' });
  };

const asks =
  (question: string, answer?: string): Episode =>
  async (play) => {
    play.caller(question);
    if (answer) play.assistant(answer);
    else await play.tool('note_question', { question }, 'noted');
    await play.end({ summary: `The caller asked: ${question}`, category: 'question', sentiment: 'neutral' });
  };

const wantsCallback =
  (reason: string, team: string, category: string): Episode =>
  async (play, [name]) => {
    play.caller(`This is ${name}. ${reason} Could someone ring me back?`);
    await play.tool('request_callback', { reason, team, name }, 'promised');
    await play.end({ summary: `${name} wants a call back. ${reason}`, category, sentiment: 'neutral' });
  };

const leavesMessage =
  (message: string): Episode =>
  async (play, [name]) => {
    play.caller(message);
    await play.tool('take_message', { message }, 'noted');
    await play.end({ summary: `${name} left a message for the crew.`, category: 'other' });
  };

const thinksAboutIt: Episode = async (play) => {
  play.caller('When could someone look at my sprinklers?');
  await play.offer({ when: 'next week', service: 'Irrigation estimate' });
  play.caller("I'll have to check with my husband.");
  await play.end({
    summary: 'The caller wanted an irrigation estimate, and did not book.',
    category: 'booking',
    sentiment: 'neutral',
  });
};

/** Each day's calls, from six days ago until yesterday, by the caller's place in `PEOPLE`. */
const DAYS: [number, Episode][][] = [
  [
    [0, books('Lawn maintenance', 'tomorrow morning', 'weekly')],
    [1, books('Irrigation estimate', 'tomorrow afternoon')],
    [2, asks('How much is mulch?', 'It is eighty-five dollars a cubic yard, delivered and spread.')],
  ],
  [
    [2, books('Lawn maintenance', 'the day after tomorrow')],
    [1, wantsCallback('I have a question about my last invoice.', 'operations', 'billing')],
  ],
  [
    [3, books('Lawn maintenance', 'next week')],
    [4, asks('Do you build koi ponds?')],
    [4, books('Design call', 'tomorrow afternoon')],
    [5, asks('Are you insured?', 'Yes, for two million dollars, and we can send you a certificate.')],
  ],
  [
    [5, books('Lawn maintenance', 'next week', 'weekly')],
    [2, wantsCallback('A sprinkler head was clipped during the last visit.', 'field', 'complaint')],
  ],
  [
    [6, books('Irrigation estimate', 'the day after tomorrow')],
    [1, books('Lawn maintenance', 'next week')],
    [7, asks('Do you work in the rain?', 'Through light rain, yes. After heavy rain we come on the next dry day.')],
  ],
  [
    [7, thinksAboutIt],
    [0, leavesMessage('The side gate has a new code. It is 4410.')],
    [4, books('Lawn maintenance', 'the day after tomorrow')],
  ],
];

/** What an owner would have set in the console. */
async function setUp(api: Client): Promise<void> {
  const services = [
    {
      name: 'Lawn maintenance',
      said_as: { es: 'mantenimiento del césped' },
      duration: '2h',
      needs_address: true,
      repeats: ['weekly', 'every_2_weeks'],
    },
    {
      name: 'Irrigation estimate',
      said_as: { es: 'presupuesto de riego' },
      duration: '1h',
      buffer: '30m',
      needs_address: true,
    },
    { name: 'Design call', said_as: { es: 'asesoría de diseño' }, duration: '30m' },
  ];
  await api.send('PATCH sites/:site/settings', {
    site: SITE,
    languages: ['en', 'es'],
    reception: { services, crews: [{ id: 'Crew 1', name: 'North' }, { name: 'South' }] },
  });
}

/** `turnBack` sets how far Foyer's clock is behind the real one. */
export async function playSampleWeek(
  api: Client,
  dial: (from: string) => SimulatedCall,
  turnBack: (ms: number) => void,
): Promise<void> {
  const site = atSite(api, SITE);
  await setUp(api);
  for (const [day, calls] of DAYS.entries()) {
    for (const [at, [who, episode]] of calls.entries()) {
      // Mid-morning in Florida, and an hour and a half apart.
      const sinceMidnight = 15 * HOUR_MS + at * 95 * MINUTE_MS;
      turnBack((DAYS.length - day) * DAY_MS + (Date.now() % DAY_MS) - sinceMidnight);
      const play = new Play(dial(`+1727555016${who}`), 'Sophie', () => {});
      await play.answer();
      await episode(play, PEOPLE[who] as Person);
    }
    const { items } = await site.send('GET callbacks', { status: 'open' });
    for (const { id } of items) await site.send('POST callbacks/:id/close', { id, note: 'Rang back, and settled it.' });
  }
}
