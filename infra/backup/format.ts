/** What a backup folder holds. `files` mirrors the data folder: secrets and recordings. */
export const PARTS = {
  manifest: 'manifest.json',
  roles: 'roles.sql',
  database: 'database.dump',
  messages: 'messages.jsonl',
  files: 'files',
};

export interface Manifest {
  format: 1;
  taken_at: string;
  messages: number;
  recordings: number;
}
