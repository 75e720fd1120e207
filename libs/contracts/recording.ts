import { defineErase, defineExport } from './person.ts';

export const erasePerson = defineErase('recording');
export const exportPerson = defineExport('recording');
