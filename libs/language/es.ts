import { toCardinal } from 'n2words/es-US';
import { listed } from './grammar.ts';
import type { Phrases } from './languages.ts';

const WEEKDAYS = 'lunes martes miércoles jueves viernes sábado domingo'.split(' ');
const MONTHS = 'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre'.split(' ');

function partOfDay(hours: number): string {
  if (hours === 12) return 'del mediodía';
  if (hours === 0 || hours >= 20) return 'de la noche';
  return hours < 6 ? 'de la madrugada' : hours < 12 ? 'de la mañana' : 'de la tarde';
}

export const es: Phrases = {
  name: 'Spanish',

  time: {
    today: 'hoy',
    tomorrow: 'mañana',
    date({ weekday, date, month, year }) {
      const day = `el ${WEEKDAYS[weekday]} ${date === 1 ? 'primero' : toCardinal(date)}`;
      return month === undefined ? day : `${day} de ${MONTHS[month]}${year ? ` de ${toCardinal(year)}` : ''}`;
    },
    clock(minute, withHalf) {
      const [hours, minutes] = [Math.floor(minute / 60), minute % 60];
      const hour = hours % 12 === 1 ? 'la una' : `las ${toCardinal(hours % 12 || 12)}`;
      const past = minutes === 0 ? '' : ` y ${{ 15: 'cuarto', 30: 'media' }[minutes] ?? toCardinal(minutes)}`;
      return `${hour}${past}${withHalf ? ` ${partOfDay(hours)}` : ''}`;
    },
    on: (date) => date,
    at: (clock) => `a ${clock}`,
    between: (from, until) => `entre ${from} y ${until}`,
    by: (clock, day) => `${day} antes de ${clock}`,
    or: (items) => listed(items, 'o'),
    and: (items) => listed(items, 'y'),
  },
};
