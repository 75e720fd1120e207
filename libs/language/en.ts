/** All that Foyer says or sends to a caller, in English. Its shape is the type that every other language must fill. */
export const en = {
  /** The language's name, as the prompt gives it to the model. */
  name: 'English',
};
