import { toCardinal } from 'n2words/es-US';
import type { en } from './en.ts';
import { listed as joined, type Visit } from './grammar.ts';

const WEEKDAYS = 'lunes martes miércoles jueves viernes sábado domingo'.split(' ');
const MONTHS = 'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre'.split(' ');

/** The library leaves the accent off sixteen. */
function inWords(value: number, gender: 'masculine' | 'feminine' = 'masculine'): string {
  return toCardinal(value, { gender }).replace('dieciseis', 'dieciséis');
}

/** Before its own sound, "o" becomes "u" and "y" becomes "e". */
function listed(items: string[], joint: 'o' | 'y' | 'ni'): string {
  const last = items.at(-1) ?? '';
  if (joint === 'o' && /^h?[oó]/i.test(last)) return joined(items, 'u');
  return joined(items, joint === 'y' && /^h?[ií](?![aeo])/i.test(last) ? 'e' : joint);
}

function partOfDay(hours: number): string {
  if (hours === 12) return 'del mediodía';
  if (hours === 0 || hours >= 20) return 'de la noche';
  return hours < 6 ? 'de la madrugada' : hours < 12 ? 'de la mañana' : 'de la tarde';
}

const withStaff = (staff?: string): string => (staff ? ` con ${staff}` : '');

/** `from` brings in the first visit of a series. */
function visit({ service, staff, when, pattern }: Visit, from: string): string {
  return `cita de ${service}${withStaff(staff)} ${pattern ? `${pattern}; ${from} es ` : ''}${when}`;
}

export const es: typeof en = {
  name: 'Spanish',

  identity: {
    signs: { '@': 'arroba', '.': 'punto', '-': 'guion', _: 'guion bajo', '+': 'más', "'": 'apóstrofo' },
    number: (value) => inWords(value),
    relations: {
      whose: 'mis?, sus?, nuestr[oa]s?, el, la, los, las, una?, para, es',
      which: 'mayor, menor, pequen[oa], otr[oa], mejor, ex, mi[oa], dos, tres',
      prefix: 'bis',
      who: `hij[oa], hijit[oa], hijastr[oa], nin[oa], bebe, espos[oa], marido, mujer, pareja, novi[oa], madre, mama, padre,
        papa, abuel[oa], abuelit[oa], niet[oa], herman[oa], hermanit[oa], ti[oa], sobrin[oa], prim[oa], suegr[oa],
        cunad[oa], yerno, nuera, familiar, familia, amig[oa], vecin[oa], inquilin[oa], jef[ea], companer[oa], cliente,
        paciente, perr[oa], gat[oa]`,
      of: 'de',
    },
    askName: '¿Me dice su nombre y apellido, por favor?',
    askWhoFor: '¿Para quién es? Su nombre y apellido, por favor.',
    askSpelling: '¿Me puede deletrear el nombre? ¿Y es alguien que ya tenemos registrado?',
    askProof: '¿Cuál es el correo de su cuenta, y los últimos cuatro dígitos de su teléfono?',
    askLastFour: '¿Y cuáles son los últimos cuatro dígitos del teléfono de su cuenta?',
    askNumber: '¿A qué número de teléfono podemos llamarle?',
    notFound: 'No lo encuentro. ¿Ya es cliente nuestro, o le abro una ficha nueva?',
    notVerified: 'Esos datos no coinciden. ¿Quiere intentarlo de nuevo, o prefiere que le llamemos?',
    onlyOne: 'En esta llamada solo puedo ayudarle con sus propias citas. ¿Quiere que le llamemos?',
    tooManyPeople: 'Ahora no puedo registrar a nadie más. ¿Quiere que le llamemos?',
    thanks: (name) => (name ? `Gracias, ${name}.` : 'Gracias.'),
    added: (name) => `Ya registré a ${name}.`,
    changed: 'Ya está cambiado.',
    howCanIHelp: '¿En qué puedo ayudarle?',
    anythingElse: '¿Necesita algo más?',
    readBack: (details) => `Tengo ${details}. ¿Es correcto?`,
    requested: 'Se lo pasé al equipo para que lo confirme, así que todavía no ha cambiado nada.',
    requestedAs: (details) => `Tengo ${details}.`,
    offerCode: 'Para hacerlo ahora, puedo enviarle un código. ¿Se lo envío?',
    needsCode: 'Primero necesito enviarle un código para confirmar que es usted. ¿Se lo envío?',
    codeTexted: 'Envié un código de seis dígitos por mensaje al número registrado. ¿Me lo dice?',
    codeEmailed: 'Envié un código de seis dígitos al correo registrado. ¿Me lo dice?',
    codeWrong: 'Ese no es el código. ¿Me lo lee otra vez?',
    codeSpent: 'Ese código ya no sirve. ¿Le envío uno nuevo?',
    noCode: 'No puedo hacerle llegar un código. ¿Quiere que le llamemos?',
    verified: 'Gracias, queda confirmado.',
    changeMade: 'Ya hice el cambio.',
    changeNotMade: 'No pude hacer el cambio, así que el equipo lo revisará.',
  },

  booking: {
    often: {
      weekly: 'cada semana',
      every_2_weeks: 'cada dos semanas',
      every_3_weeks: 'cada tres semanas',
      every_4_weeks: 'cada cuatro semanas',
      monthly: 'cada mes',
    },
    pattern(repeat, weekday, week) {
      const day = WEEKDAYS[weekday];
      return {
        weekly: `cada ${day}`,
        every_2_weeks: `un ${day} cada dos semanas`,
        every_3_weeks: `un ${day} cada tres semanas`,
        every_4_weeks: `un ${day} cada cuatro semanas`,
        monthly: `el ${['primer', 'segundo', 'tercer', 'cuarto', 'último'][week]} ${day} de cada mes`,
      }[repeat];
    },
    offer({ days, staff, often }) {
      const choices = days.map(
        ({ day, times }) =>
          `${day} ${listed(
            times.map(({ hour, staff }) => `${hour}${withStaff(staff)}`),
            'o',
          )}`,
      );
      return `${staff ? `${staff} tiene` : 'Tengo'} ${listed(choices, 'o')}${often ? `, y luego ${often}` : ''}. ¿Cuál prefiere?`;
    },
    offerOne: ({ when, staff, often }) =>
      `${staff ? `${staff} tiene` : 'Tengo'} ${when}${often ? `, y luego ${often}` : ''}. ¿Le conviene?`,
    notThen: (staff) => (staff ? `${staff} no puede a esa hora.` : 'No está disponible.'),
    onlyWindows: 'Solo damos franjas de llegada.',
    onlyUpTo: (day) => `La agenda termina ${day}.`,
    freeSooner: (staff) => `${staff} puede antes.`,
    freeThen: (staff) => `Solo ${staff} puede a esa hora.`,
    nothingFree: 'No tengo nada disponible. ¿Quiere que alguien le devuelva la llamada?',
    noneWith: (staff) => `${staff} no tiene nada disponible. ¿Quiere que alguien le devuelva la llamada?`,
    gone: 'Perdón, ya se ocupó.',
    inArea: 'Sí, damos servicio en esa zona. ¿Quiere hacer una cita?',
    areaUnchecked: 'La oficina le confirmará si llegamos hasta allí. ¿Quiere hacer una cita mientras tanto?',
    askArea: () => '¿En qué ciudad es, y cuál es el código postal?',
    outOfArea: 'Lo siento, esa dirección queda fuera de nuestra zona. ¿Le ayudo con algo más?',
    onFileOutOfArea: 'La dirección que tenemos queda fuera de nuestra zona. ¿El trabajo es en otro lugar?',
    onlyFor: {
      new: 'Es solo para clientes nuevos.',
      existing: 'Es solo para clientes actuales.',
    },
    somethingElse: '¿Le reservo otro servicio?',
    limit: 'No puedo reservar más por ahora. ¿Quiere que alguien le devuelva la llamada?',
    booked: (booking) => `Listo. ${booking.who ? `${booking.who} tiene` : 'Tiene'} ${visit(booking, 'la primera')}.`,
    coming: (booking) => `${booking.who ? `${booking.who} tiene` : 'Tiene'} ${visit(booking, 'la próxima')}.`,
    moved: (booking) =>
      `Listo. Ahora ${booking.who ? `${booking.who} tiene` : 'tiene'} ${visit(booking, 'la primera')}.`,
    cancelled: ({ who, service, when, pattern }) =>
      `Cancelé la cita de ${service} que tenía ${who ? `${who} ` : ''}${when}${pattern ? ', y todas las siguientes' : ''}.`,
    inAll: (visits) => `${inWords(visits, 'feminine')} ${visits === 1 ? 'cita' : 'citas'} en total`,
    ending: (day) => `hasta ${day}`,
    lastVisit: (day) => `La última cita es ${day}.`,
    skipping: (days) => `No habrá cita ${listed(days, 'ni')}.`,
    addressChanged: 'También cambié la dirección.',
    nowAt: ({ who, service, when, pattern }, address) =>
      `La cita de ${service} que tiene ${who ? `${who} ` : ''}${when}${pattern ? ', y todas las siguientes, serán' : ' será'} en ${address}.`,
    isThere: 'Esa es la dirección que tengo.',
    isElsewhere: 'Tengo otra dirección para esa cita.',
    askToChangeAddress: '¿La cambio por la que me dio?',
    othersStand: 'Las demás siguen en pie.',
    stillCancel: '¿Aun así desea cancelar?',
    more: (count) => `Después hay ${inWords(count, 'feminine')} más.`,
    noneComing: (who) => `No veo ninguna cita pendiente${who ? ` para ${who}` : ''}. ¿Desea hacer una?`,
    noneThen: 'No veo ninguna cita en esa fecha. ¿Le digo cuáles tiene?',
    someoneElse: 'No veo ninguna cita a su nombre. ¿Es para otra persona?',
    notFound: 'No encuentro esa cita. ¿A nombre de quién está?',
    anythingElse: '¿Algo más?',
  },

  time: {
    today: 'hoy',
    tomorrow: 'mañana',
    date({ weekday, date, month, year }) {
      const day = `el ${WEEKDAYS[weekday]} ${date === 1 ? 'primero' : inWords(date)}`;
      return month === undefined ? day : `${day} de ${MONTHS[month]}${year ? ` de ${inWords(year)}` : ''}`;
    },
    near: (day, date) => `${day}, ${date.replace(/^el /, '')}`,
    clock(minute, withHalf) {
      const [hours, minutes] = [Math.floor(minute / 60), minute % 60];
      const hour = hours % 12 === 1 ? 'la una' : `las ${inWords(hours % 12 || 12)}`;
      const past = minutes === 0 ? '' : ` y ${{ 15: 'cuarto', 30: 'media' }[minutes] ?? inWords(minutes)}`;
      return `${hour}${past}${withHalf ? ` ${partOfDay(hours)}` : ''}`;
    },
    on: (date) => date,
    at: (clock) => `a ${clock}`,
    between: (from, until) => `entre ${from} y ${until}`,
    by: (clock, day) => `${day} antes de ${clock}`,
    or: (items) => listed(items, 'o'),
    and: (items) => listed(items, 'y'),
  },

  door: {
    greeting: (business) => `Hola, soy el asistente de IA de ${business}.`,
    alsoSpoken: 'Soy un asistente de IA y también hablo español.',
    recorded: 'Esta llamada se graba.',
    askName: 'Por favor, diga solo su nombre y apellido, o su palabra o PIN.',
    askAgain: 'Por favor, diga solo su propio nombre y apellido, o su palabra o PIN.',
    askToSpell: 'Por favor, deletree su nombre y apellido, o repita su palabra o PIN.',
    askOnceMore: 'Inténtelo una vez más, o dígame a qué viene y pregunto al equipo.',
    noAnswer: 'Nadie del equipo ha contestado.',
    askWhy: 'Voy a preguntar al equipo. ¿De parte de quién, y a qué viene?',
    welcome: 'Adelante, puede pasar.',
    refusal: 'Lo siento, no puedo dejarle pasar. Adiós.',
    ringEmergency: 'Si alguien está herido o en peligro, llame a los servicios de emergencia.',
    pinSubject: (business) => `Su PIN para la puerta de ${business}`,
    pin: (business, pin) => `${business}: su PIN para la puerta es ${pin}. Márquelo en el portero.`,
    pinTimes: (from, until) => `Funciona desde ${from}${until ? ` hasta ${until}` : ''}.`,
    pinWeekly: (hours) => `Cada semana: ${hours}.`,
    weekdays: ['lunes', 'martes', 'miércoles', 'jueves', 'viernes', 'sábado', 'domingo'],
    companyWords: `srl sl ltda cia compania empresa corporacion grupo asociados asociacion hermanos hijos servicios
      soluciones sistemas industrias comercial distribuidora inmobiliaria constructora construcciones transportes seguros
      banco taller plomeria limpieza jardineria clinica farmacia restaurante panaderia taqueria tienda supermercado
      escuela colegio universidad instituto fundacion centro condominio`,
    hears: {
      digits: 'cero uno dos tres cuatro cinco seis siete ocho nueve',
      greeting: 'hola, buenas, buenos dias, buen dia, buenas tardes, buenas noches, que tal, si, bueno, pues',
      introduction: 'soy, yo soy, soy yo, me llamo, mi nombre es, habla, le habla',
      here: 'aqui',
      padding: `eh, em, senor, senora, senorita, doctora, el senor, la senora, la senorita, el doctor, la doctora, apellido,
        mi apellido es, se escribe`,
      secret: 'palabra, palabra de hoy, palabra del dia, clave, contrasena, codigo, pin',
      is: 'es',
      filler: 'el, la, un, una, mi, creo que, perdon, disculpe',
      aside: 'y, pero, por favor, gracias, me abre, abra la puerta',
      turn: 'nombre, dijo, dijeron',
      other: `de, para, con, vengo, traigo, tengo, busco, necesito, esta, su, ella, no soy, no me llamo, cita, paquete,
        pedido, entrega`,
    },
  },

  line: {
    stillThere: '¿Sigue ahí?',
    cannotHear: 'No le oigo, así que voy a colgar. Adiós.',
    askingTheTeam: 'Un momento, voy a preguntar al equipo.',
    stillWaiting: 'Gracias por esperar. Sigo intentándolo.',
    tryAgainShortly: 'Lo sentimos, no podemos atenderle en este momento. Vuelva a llamar en unos minutos.',
    blocked: 'Lo sentimos, no podemos atender esta llamada. Adiós.',
    asksForDictation:
      /(cuál|qué|\bda\b|dar|dice|decir|repetir)[^.?]*(número|correo|dirección|código|PIN)[^.]*\?|deletre/,
  },

  questions: {
    notKnown: 'Lo siento, no tengo ese dato. ¿Quiere que alguien le devuelva la llamada?',
  },

  desk: {
    disclosure: (business, assistant) =>
      `Gracias por llamar a ${business}. Soy ${assistant}, asistente de IA, y esta llamada puede ser grabada.`,
    alsoSpoken: 'También hablo español: soy una IA, y esta llamada puede ser grabada.',
    howCanIHelp: '¿En qué puedo ayudarle?',
    anythingElse: '¿Necesita algo más?',
    promise: (team, when) => `${team ? `Nuestro equipo de ${team} le llamará` : 'Le llamaremos'} ${when}.`,
    soon: 'lo antes posible',
    urgently: 'lo antes posible. Lo marqué como urgente',
    numberTaken: (number, extension) => `Tengo el ${number}${extension ? `, extensión ${extension}` : ''}.`,
    askNumber: '¿A qué número podemos llamarle?',
    nobodyFree: 'Lo siento, nadie puede atenderle en este momento.',
    puttingThrough: 'Un momento, le paso la llamada.',
    pleaseHold: 'No cuelgue, por favor.',
    nobodyAnswered: 'Lo siento, nadie contestó.',
    introduction: (business, caller) => `Habla el asistente de ${business}. Le paso a ${caller ?? 'una persona'}.`,
    messageTaken: 'Ya le pasé su mensaje al equipo.',
    noteAdded: 'Lo anoté en la cita y le pasé su mensaje al equipo.',
    ringingBack: (business, assistant) =>
      `Hola, soy ${assistant}, asistente de IA de ${business}, y esta llamada puede ser grabada. Usted pidió que le llamáramos. ¿Es buen momento para pasarle con el equipo?`,
    ringBackMissed: 'Lo siento, nadie contestó. El equipo le llamará.',
  },

  written: {
    booked: (service, when) => `Su cita de ${service} es el ${when}.`,
    moved: (service, when) => `Su cita de ${service} pasa al ${when}.`,
    cancelled: (service, when) => `Su cita de ${service} del ${when} queda cancelada.`,
    reminder: (service, when) => `Le recordamos su cita de ${service} el ${when}.`,
    with: (service, staff) => `${service} con ${staff}`,
    for: (service, name) => `${service} para ${name}`,
    window: (day, from, until) => `${day}, entre ${from} y ${until}`,
    repeats: {
      weekly: 'Se repite cada semana.',
      every_2_weeks: 'Se repite cada 2 semanas.',
      every_3_weeks: 'Se repite cada 3 semanas.',
      every_4_weeks: 'Se repite cada 4 semanas.',
      monthly: 'Se repite cada mes.',
    },
    laterCancelled: 'Las visitas siguientes también.',
    toChange: (phone) => `Para cambiarla, llame ${phone ? `al ${phone}` : 'a la oficina'}.`,
    toRebook: (phone) => `Para pedir otra, llame ${phone ? `al ${phone}` : 'a la oficina'}.`,
    optOut: 'Responda STOP para darse de baja.',
    optIn: 'Responda SI para recibir avisos, o STOP para darse de baja.',
    codeSubject: (business) => `Su código para ${business}`,
    code: (business, code) => `${business}: su código es ${code}. Dígalo solo en la llamada que usted nos hizo.`,
    unsubscribeAt: (link) => `Para no recibir más correos: ${link}`,
    confirmAt: (link) => `Solo volveremos a escribirle si usted lo pide. Para recibir avisos, o rechazarlos: ${link}`,
    emailsFrom: (business) => `Correos sobre sus citas con ${business}`,
    keepEmails: 'Quiero recibir avisos',
    stopEmails: 'Darme de baja',
    emailsKept: 'Recibirá los avisos por correo.',
    emailsStopped: 'Ya no recibirá más correos.',
  },

  replies: {
    start: 'si, alta, iniciar',
    stop: 'alto, baja, basta, parar, pare, paren, para, detener, salir',
    stopAlone: 'cancelar, fin',
    padding: 'por, favor, porfa, gracias, ya, todo',
    stopAnywhere: `darme de baja, deme de baja, denme de baja, dame de baja, numero equivocado, persona equivocada,
      quiteme de, quitenme de, borreme, borrenme, borre mi numero, borren mi numero, eliminen mi numero,
      elimine mi numero, dejeme en paz, dejenme en paz`,
    refusal: 'no, deje de, dejen de, deja de, pare de, paren de, basta de, cancelar',
    between: 'me, nos, quiero, deseo, recibir, mas, sus, estos, los, vuelva, vuelvan, a',
    texting: `mensajes, textos, escriba, escriban, escribas, escribir, escribirme, mande, manden, mandes, mandar, mandarme,
      envie, envien, envies, enviar, enviarme, contacte, contacten, moleste, molesten, molestar, molestarme, recordatorios`,
    harmless: 'para el, para la, para las, para los, para mi, para manana, para hoy, planta baja',
    doubtful: 'quien es, quien eres, no me interesa, estafa, acoso, no soy yo, se equivoco, se equivocaron, basta',
    doubtfulAlone: 'no mas, ya no',
  },
};
