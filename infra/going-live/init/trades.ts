import type { SampleBusiness } from '../../scenario-runner/personas.ts';

// A template holds only what no caller could take for a promise. Prices and terms are comments for the owner to fill in.

export interface Trade {
  title: string;
  /** Lines of YAML under `reception`. A trade with none has only a door. */
  reception?: string;
  /** The headings of its knowledge, each with what to write there. */
  outline: Record<string, string>;
  /** Callers must give a code, which needs a way to send one. */
  sendsCodes?: boolean;
  /** The sample business whose personas the site is given. */
  personas?: SampleBusiness;
}

const ANY_BUSINESS = {
  Prices: 'What each service costs, or how it is quoted.',
  Payment: 'How and when customers pay.',
  Cancelling: 'How much notice you ask for, and any fee.',
};

const LATE_FEE = '# cancellation: { within: 24h, terms: <what a late cancellation costs> }';
const AREA = '# service_area: { zip: "<your ZIP code>", miles: 25 }';

export const TRADES = {
  lawn: {
    personas: 'lawn',
    title: 'lawn care or cleaning',
    reception: `crews: 1 # how many jobs can run at once
services:
  - name: Regular visit
    said_as: { es: mantenimiento del jardín }
    duration: 1h
    buffer: 30m # for travel
    needs_address: true
    repeats: [weekly, every_2_weeks, every_4_weeks]
    # price: <what you charge>
    # terms: <what a caller must hear before booking>
  - name: One-time clean-up
    said_as: { es: limpieza del jardín }
    duration: 3h
    buffer: 30m
    needs_address: true
  - name: Estimate
    said_as: { es: presupuesto }
    duration: 30m
    buffer: 30m
    needs_address: true
${LATE_FEE}
${AREA}`,
    outline: {
      'What a visit includes': 'What you do, and what you do not.',
      'Access and pets': 'Whether someone must be home, and what to do about gates, keys and animals.',
      'Bad weather': 'What happens to a visit that is rained off.',
      ...ANY_BUSINESS,
    },
  },
  salon: {
    personas: 'salon',
    title: 'a salon or barber',
    reception: `crews: 1 # or your staff, such as [{ name: <a stylist>, by_name: true }]
services:
  - name: Haircut
    said_as: { es: corte de pelo }
    duration: 45m
    step: 15m
    # price: <what you charge>
  - name: Color
    said_as: { es: tinte }
    duration: 2h
    step: 15m
    # terms: <what a caller must hear before booking, such as a patch test or a deposit>
  - name: Blow-dry
    said_as: { es: secado }
    duration: 30m
    step: 15m
  - name: Consultation
    said_as: { es: consulta }
    duration: 15m
${LATE_FEE}`,
    outline: {
      'Finding us': 'The address, parking and access.',
      'Before an appointment': 'Patch tests, and how to come.',
      'Running late': 'How long you wait, and whether you take walk-ins.',
      ...ANY_BUSINESS,
    },
  },
  clinic: {
    personas: 'clinic',
    title: 'a clinic or dental practice',
    sendsCodes: true,
    reception: `identity: code # nothing about an appointment is told or changed until the caller gives a code
crews: 1 # or your clinicians, such as [{ name: <a clinician>, by_name: true }]
services:
  - name: New patient visit
    said_as: { es: paciente nuevo }
    duration: 1h
    for: new
    # price: <what you charge>
    # terms: <what a caller must hear before booking>
  - name: Check-up
    said_as: { es: revisión }
    duration: 30m
    for: existing
  - name: Follow-up
    said_as: { es: seguimiento }
    duration: 30m
    for: existing
${LATE_FEE}`,
    outline: {
      'Finding us': 'The address, parking and access.',
      Insurance: 'The plans that you accept.',
      'A first visit': 'What to bring, and how early to come.',
      'Out of hours': 'Whom a patient should ring. Give no medical advice here.',
      ...ANY_BUSINESS,
    },
  },
  trades: {
    personas: 'trades',
    title: 'plumbing, heating, electrical or another home trade',
    reception: `crews: 1 # how many jobs can run at once
services:
  - name: Repair
    said_as: { es: reparación }
    duration: 90m
    buffer: 30m # for travel
    needs_address: true
    questions: [What is the problem?]
    # arrival_window: 4h
    # price: <what you charge>
    # terms: <what a caller must hear before booking, such as a call-out fee>
  - name: Maintenance
    said_as: { es: mantenimiento }
    duration: 1h
    buffer: 30m
    needs_address: true
  - name: Estimate
    said_as: { es: presupuesto }
    duration: 30m
    buffer: 30m
    needs_address: true
# on_call: "<the number to page for an urgent callback>"
${LATE_FEE}
${AREA}`,
    outline: {
      'Work that we do': 'The jobs and makes that you take on, and those that you do not.',
      Emergencies: 'Whether you come out of hours, and what a caller should do meanwhile.',
      'Licences and guarantees': 'What you hold, and what you promise.',
      ...ANY_BUSINESS,
    },
  },
  door: { personas: 'door', title: "an office's door, with no receptionist", outline: {} },
  other: {
    title: 'anything else',
    reception: `services:
  - { name: Appointment, duration: 1h }`,
    outline: { 'What we do': 'Your services, and where to find you.', ...ANY_BUSINESS },
  },
} satisfies Record<string, Trade>;
