/**
 * Where a schema publishes each model, under its name in the client. The declaration's type is a `tuple` of the table's
 * name and a `record` of the fields: a column's name as a `literal`, or a related model as a `name`.
 */
export const CLIENT_MODELS = '[client models]';

/** Every schema also publishes this name, so that one lookup tells whether a project has any. */
export const ANY_MODEL = '[any]';
