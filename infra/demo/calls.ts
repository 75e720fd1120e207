// The calls that the demo prints.
import type { SimulatedCall } from '../simulator/call.ts';
import { Play, type Print } from './play.ts';

export const DEMO_CUSTOMER = { name: 'Dana McAllister', phone: '+17275550142' };
export const SPANISH_CALLER = '+17275550143';
export const DEMO_VISITOR = 'Katie Marshall';

export async function playStandingBooking(call: SimulatedCall, print: Print): Promise<void> {
  const play = new Play(call, 'Sophie', print);
  await play.answer();
  play.caller("Hi, I'd like my lawn mowed every other Tuesday, in the morning.");
  const slot_id = await play.offer({
    when: 'Tuesday morning',
    service: 'Lawn maintenance',
    repeat: 'every_2_weeks',
    language: 'en',
  });
  play.caller("The first one, please. I'm Dana McAllister, at 210 Beach Drive in St. Pete.");
  await play.tool('book_event', { slot_id, name: DEMO_CUSTOMER.name, address: '210 Beach Drive, St. Pete' }, 'booked');
  await play.end({ summary: `${DEMO_CUSTOMER.name} booked mowing every other Tuesday.`, category: 'booking' });
}

export async function playSpanishCall(call: SimulatedCall, print: Print): Promise<void> {
  const play = new Play(call, 'Sophie', print);
  await play.answer();
  play.caller('Hola, quisiera hablar del diseño de mi jardín. ¿Tienen algo el jueves por la tarde?');
  const slot_id = await play.offer({ when: 'Thursday afternoon', service: 'Design call', language: 'es' });
  play.caller('La primera, por favor. Soy Luis Peña.');
  await play.tool('book_event', { slot_id, name: 'Luis Peña', language: 'es' }, 'booked');
  await play.end({ summary: 'Luis Peña booked a design call, in Spanish.', category: 'booking' });
}

export async function playDoor(call: SimulatedCall, print: Print): Promise<void> {
  const play = new Play(call, 'Door', print);
  await play.answer();
  const utterance = `Hey, it's ${DEMO_VISITOR}.`;
  play.caller(utterance);
  await play.tool('verify_identity', { utterance, name: DEMO_VISITOR }, 'granted');
  for (const { message } of call.commands) play.show('', `[the server sent ${(message as { twiml?: string })?.twiml}]`);
  await call.end();
}
