import * as approval from './approval.ts';
import * as calendar from './calendar.ts';
import * as compliance from './compliance.ts';
import * as consolePages from './console.ts';
import * as crm from './crm.ts';
import * as door from './door.ts';
import * as calendarEvents from './events/calendar.ts';
import * as crmEvents from './events/crm.ts';
import * as doorEvents from './events/door.ts';
import * as identityEvents from './events/identity.ts';
import * as outreachEvents from './events/outreach.ts';
import * as settingsEvents from './events/settings.ts';
import * as sharedEvents from './events/shared.ts';
import type { Consumer, FactType } from './facts.ts';
import * as identity from './identity.ts';
import * as knowledge from './knowledge.ts';
import * as notifier from './notifier.ts';
import * as outreach from './outreach.ts';
import * as recording from './recording.ts';
import type { Api, Hook, Rpc, Tool } from './requests.ts';
import * as settings from './settings.ts';

const SERVICES = [
  settings,
  identity,
  door,
  knowledge,
  notifier,
  consolePages,
  approval,
  calendar,
  recording,
  crm,
  outreach,
  compliance,
];
const EVENTS = [sharedEvents, settingsEvents, identityEvents, doorEvents, calendarEvents, crmEvents, outreachEvents];

// Exporting a declaration from one of these modules is all it takes to get its route, tool or consumer.
const exported: unknown[] = [...SERVICES, ...EVENTS].flatMap((module) => Object.values(module));

type ExportOf<Module> = Module extends object ? Module[keyof Module] : never;

/** Every owner API declaration, each with its own method and path. The typed client is made from these. */
export type DeclaredApi = Extract<ExportOf<(typeof SERVICES)[number]>, { kind: 'api' }>;

function declared<Declaration>(kind: string): Declaration[] {
  return exported.filter((value) => (value as { kind?: string }).kind === kind) as Declaration[];
}

export const TOOLS = declared<Tool>('tool');
export const APIS = declared<Api>('api');
export const HOOKS = declared<Hook>('hook');
export const REQUESTS: Rpc[] = [...TOOLS, ...declared<Rpc>('rpc'), ...APIS, ...HOOKS];
export const FACTS = declared<FactType>('fact');
export const CONSUMERS = declared<Consumer>('consumer');
