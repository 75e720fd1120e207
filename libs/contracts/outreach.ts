import { defineErase, defineExport } from './person.ts';

export const erasePerson = defineErase('outreach');
export const exportPerson = defineExport('outreach');
