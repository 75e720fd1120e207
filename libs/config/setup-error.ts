/** Something that whoever runs Foyer must put right. Its message says how, and is shown without a stack. */
export class SetupError extends Error {
  override name = 'SetupError';
}
