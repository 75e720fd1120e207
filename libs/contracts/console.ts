import { defineErase, defineExport } from './person.ts';

export const erasePerson = defineErase('console');
export const exportPerson = defineExport('console');
