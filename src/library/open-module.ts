import { closedFilesReleased } from '../base/closed-files.ts';
import { ClewError } from '../base/errors.ts';
import { Context } from '../operations/context.ts';
import { failureOf } from '../operations/failure.ts';
import { fieldsOf } from '../operations/fields.ts';
import type { Location } from '../operations/location.ts';
import type { Module } from '../operations/modules.ts';
import type { Operation } from '../operations/operation.ts';
import { ArgumentError, perform, type Arguments } from '../operations/perform.ts';
import { Resources } from '../operations/resources.ts';
import { releaseSettings, type Settings } from '../operations/settings.ts';

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function methodNameOf({ name }: Operation): string {
  return camelCase(name.replace(/^codegraph_/, ''));
}

function argumentsOf(operation: Operation, parameters: readonly unknown[]): Arguments {
  const fields = fieldsOf(operation);
  const required = operation.order ?? fields.filter((field) => field.isRequired).map((field) => field.name);
  const options = parameters[required.length] ?? {};
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw new ArgumentError(`Call it as ${methodNameOf(operation)}(${[...required, '{ options }'].join(', ')}).`);
  }
  const inputNamed = (option: string): string => fields.find(({ name }) => camelCase(name) === option)?.name ?? option;
  return Object.fromEntries([
    ...Object.entries(options).map(([option, value]) => [inputNamed(option), value]),
    ...required.map((name, at) => [name, parameters[at]]),
  ]);
}

/** An object with a method for each of the module's operations. Its calls run in turn, on the caller's thread. */
export async function openModule(
  module: Pick<Module, 'load'>,
  location: Location,
  settings: Settings,
): Promise<object> {
  const resources = new Resources(settings);
  let lastCall: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;

  async function call(operation: Operation, parameters: readonly unknown[]): Promise<unknown> {
    if (closing) throw new ClewError('INVALID_ARGUMENT', `${methodNameOf(operation)} was called after close().`);
    const args = argumentsOf(operation, parameters);
    const result = lastCall.then(() => perform(operation, args, new Context(resources, location)));
    lastCall = Promise.allSettled([result]);
    return result.catch((error: unknown) => Promise.reject(failureOf(error)));
  }

  function close(): Promise<void> {
    closing ??= lastCall.then(async () => {
      resources.close();
      await closedFilesReleased();
      await releaseSettings(settings);
    });
    return closing;
  }

  const methods = (await module.load()).map((operation) => [
    methodNameOf(operation),
    (...parameters: unknown[]) => call(operation, parameters),
  ]);
  return { ...Object.fromEntries(methods), close };
}
