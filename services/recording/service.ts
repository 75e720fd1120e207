import * as contract from '#libs/contracts/recording.ts';
import type { Service } from '#libs/service/service.ts';
import { abandonRecording, archive, archiveJob, queueRecording } from './archive.ts';
import { discard, expireAudio } from './deletion.ts';
import { erasePerson, exportPerson } from './person.ts';
import { issueLink, play } from './playback.ts';
import { Stores } from './stores/stores.ts';

export function wire(service: Service): void {
  const stores = new Stores(service.runtime);

  service.consume(contract.reportFeed, queueRecording);
  service.job(archiveJob, (context, job) => archive(stores, context, job), abandonRecording);

  service.handle(contract.getRecording, (context, { id }) => issueLink(stores, context, id));
  service.handle(contract.playRecording, (context, request) => play(stores, context, request));

  service.handle(contract.discardRecording, (context, { call_id }) => discard(stores, context, [call_id], 'declined'));
  service.handle(contract.expireAudio, (context, expiry) => expireAudio(stores, context, expiry));
  service.handle(contract.erasePerson, (context, person) => erasePerson(stores, context, person));
  service.handle(contract.exportPerson, exportPerson);
}
