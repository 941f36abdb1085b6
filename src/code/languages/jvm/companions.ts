import type { Linker } from '../../linker/linker.ts';
import { instanceValue, type Value } from '../../linker/value.ts';
import { JvmFlag, Marker } from './conventions.ts';

/** The companion object of the class that `named` names. */
export function companionOf(linker: Linker, named: Value): Value | undefined {
  const type = named.kind === 'symbols' ? named.entities.find((entity) => entity.isType) : undefined;
  const [marker] = type ? linker.declaredIn(type, Marker.Companion) : [];
  return marker && instanceValue(linker.at(marker.unit, marker.declaration.type.at));
}

/** What a class's name stands for where a value is wanted: its one instance, or its companion. */
export function asObject(linker: Linker, value: Value): Value {
  if (value.kind !== 'symbols') return value;
  const singleton = value.entities.find((entity) => entity.has(JvmFlag.Singleton));
  return singleton ? instanceValue(singleton) : (companionOf(linker, value) ?? value);
}
