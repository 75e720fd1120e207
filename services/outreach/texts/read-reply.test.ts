import { expect, test } from 'vitest';
import { readReply } from './read-reply.ts';

test.each([
  'STOP',
  ' stop. ',
  'Cancel',
  'opt-out',
  'STOP STOP',
  'Stoppp!!',
  'Stop. Thank you',
  'Wrong number, stop',
  'STOP\nSent from my phone',
  'Please stop texting me!',
  'Don’t text me again',
  'Unsubscribe me please',
  'No more texts',
  'ok thanks but please take me off this list',
  "I don't want any more of these messages",
  'I said stop',
  'stop it now',
  'Do not contact me',
  'quit texting',
  'You have the wrong number',
  'Stop by Tuesday, and stop sending reminders',
  'ALTO',
  'Baja, por favor',
  'No me manden más mensajes',
  'Dejen de escribirme',
  'Número equivocado',
  'Quiero darme de baja',
])('%j opts out', (body) => {
  expect(readReply(body)).toBe('stop');
});

test.each([
  'STOP Sent from my phone',
  'make it stop',
  'Stop the mowing',
  'Who is this?',
  'stpo',
  'unsubcribe',
  'S T O P',
  '🛑',
  'No',
  'not interested',
  '¿Quién es?',
])('%j is doubtful', (body) => {
  expect(readReply(body)).toBe('doubtful');
});

test.each([
  'Stop by after 3',
  "Don't stop the mowing",
  "Don't stop texting me",
  'Can I cancel Tuesday?',
  'Stop by the side gate',
  "We're next to the bus stop",
  "Don't forget to text me",
  'No problem, see you then',
  'Thanks!',
  'ok',
  'Yes, 10 works',
  'Please remove the old hedge too',
  'Para el martes está bien',
  'Vivo en la planta baja',
  '',
])('%j is an ordinary reply', (body) => {
  expect(readReply(body)).toBeUndefined();
});

test.each(['Start', 'YES!', 'Sí'])('%j opts in', (body) => {
  expect(readReply(body)).toBe('start');
});
