import type { Value } from '../../../../linker/value.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import { inProjectsWith } from './dependencies.ts';
import { containerOf } from './values.ts';

const CONTAINERS = [
  '@angular/core',
  '@nestjs/core',
  '@nestjs/testing',
  'tsyringe',
  'typedi',
  'inversify',
  '@adonisjs/core',
];
const CONTAINER_NAME = /container|injector|module|^(?:app|application|TestBed|ctx|context)$/i;
/** The methods that NestJS calls on any provider that has them. */
const PROVIDER_HOOKS = /^(?:onModule(?:Init|Destroy)|onApplication(?:Bootstrap|Shutdown)|beforeApplicationShutdown)$/;

/** An instance of the class that is the token, or of the type that the call or the token is written with. */
function injected(call: Call): Value | undefined {
  if (call.isOwn) return undefined;
  const token = call.arg(0);
  const type = token.types.find(({ isStatic }) => isStatic) ?? call.typeArgs[0];
  return (type ?? token.calls.find(({ name }) => name === 'InjectionToken')?.typeArgs[0])?.instance;
}

export const injection: Model = defineModel({
  ...inProjectsWith(CONTAINERS),
  rules: [
    { on: 'value', names: ['inject'], run: injected },
    {
      on: 'value',
      names: ['get', 'resolve', 'make'],
      run: (call) => (call.receiver.isNamed(CONTAINER_NAME) ? injected(call) : undefined),
    },
    {
      on: 'value',
      names: ['createComponent'],
      run(call) {
        const component = injected(call);
        return component && containerOf('angular.ComponentFixture', component, call.place);
      },
    },
    { on: 'annotation', names: ['HostListener', 'HostBinding', 'Input'], run: ({ author }, out) => out.entry(author) },
    { on: 'declaration', kinds: ['method'], names: PROVIDER_HOOKS, run: (method, out) => out.entry(method) },
  ],
});
