import { defineErase, defineExport } from './person.ts';

export const erasePerson = defineErase('approval');
export const exportPerson = defineExport('approval');
