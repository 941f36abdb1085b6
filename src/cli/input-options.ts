// The flags that an operation's inputs get.
import { InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../base/errors.ts';
import { parseExactJson } from '../base/exact-json.ts';
import type { Switch } from '../operations/command.ts';
import type { Field } from '../operations/fields.ts';

export function kebabCase(name: string): string {
  return name.replace(/_|(?=[A-Z])/g, '-').toLowerCase();
}

function usualFlag({ name, type, defaultValue, isStructured }: Field): string {
  const words = kebabCase(name);
  if (type === 'boolean') return defaultValue === true ? `--no-${words}` : `--${words}`;
  if (isStructured) return `--${words} <json>`;
  if (type === 'array') return `--${words} <values...>`;
  return `--${words} <${type === 'number' ? 'n' : 'value'}>`;
}

function parseJson(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}.`);
  }
}

/** The field's description, with its choices and its default. */
export function helpFor({ type, description, defaultValue, choices }: Field): string {
  const hasDefault = defaultValue !== undefined && type !== 'boolean' && String(defaultValue) !== '';
  const notes = [choices?.join(', '), hasDefault && `default: ${String(defaultValue)}`].filter(Boolean).join('; ');
  return description && notes ? `${description} (${notes})` : description || notes;
}

export function optionFor(field: Field, flags: string = usualFlag(field)): Option {
  const option = new Option(flags).makeOptionMandatory(field.isRequired);
  const help = helpFor(field);
  option.description = option.negate ? `Leave out ${help.charAt(0).toLowerCase()}${help.slice(1)}` : help;
  if (field.isStructured) return option.argParser(parseJson);
  const isRepeated = field.type === 'array' && !option.variadic;
  return isRepeated ? option.argParser((item, earlier: string[] = []) => [...earlier, item]) : option;
}

/** Switches that give the same input exclude each other. */
export function switchOptions(switches: readonly Switch[]): Map<Option, Switch> {
  const options = new Map<Option, Switch>();
  for (const each of switches) {
    const rivals = [...options].filter(([, other]) => Object.keys(other.gives).some((input) => input in each.gives));
    options.set(new Option(each.flag, each.help).conflicts(rivals.map(([rival]) => rival.attributeName())), each);
  }
  return options;
}
