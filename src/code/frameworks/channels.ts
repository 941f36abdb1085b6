/** The channels on which the two halves of a key meet. */
import type { Definition } from './reading/definition.ts';

/** Without its schema and its case, which databases ignore. */
const plainName = (name: string): string => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** A table by its name, or by the class or variable that stands for it in the code. */
export function tableChannel(table: string | Definition): string {
  return typeof table === 'string' ? `table:${plainName(table)}` : `model:${table.key}`;
}

/** Whether it names a table or a column. */
export const isTableChannel = (channel: string): boolean => channel.startsWith('table:');

export function columnChannel(table: string | Definition, column: string): string {
  return `${tableChannel(table)}.${typeof table === 'string' ? column.toLowerCase() : column}`;
}

/** `Db:Host`, `db.host`, `DB_HOST` and `Db__Host` are one setting to the frameworks that read them. */
export const settingChannel = (name: string): string => `setting:${name.toLowerCase().replaceAll(/[^a-z\d]/g, '')}`;

/** A query that a file of SQL gives a name, for a generator or a loader. */
export const queryChannel = (name: string): string => `query:${name}`;

export const messageChannel = (key: string): string => `message:${key}`;

export const templateChannel = (name: string): string => `template:${name.replace(/^(?:[~.]?\/)+/, '')}`;

/** A function, filter or tag that a program gives to its templates. */
export const helperChannel = (name: string): string => `helper:${name}`;

/** The routes that a form without an action may go to, on a page that this template or this symbol's id stands for. */
export const pageChannel = (page: string | number): string =>
  `page:${typeof page === 'string' ? templateChannel(page) : page}`;

/** A literal that no model reads meets whatever is declared with exactly that text. */
export const literalChannel = (text: string): string => `key:${text}`;

/** Where the handlers of a class of messages receive. */
export const messageClassChannel = ({ key }: { key: string }): string => `message-class:${key}`;

export const isMessageClassChannel = (channel: string): boolean => channel.startsWith('message-class:');
