import type { BuiltinTable } from '../../linker/builtins.ts';

/** The library's own methods are listed too, so that a call of one is never taken for a namesake in the project. */
export const BUILTINS: BuiltinTable = {
  '': [
    'array_pop|array_shift|current|end|reset|next|prev|array_first|array_last<T>(array<T>): T',
    'array_values|array_reverse|array_slice|array_splice|array_merge|array_unique|iterator_to_array<T>(array<T>): array<T>',
    'array_filter<T>(array<T>, (T) => ?): array<T>',
    'array_find|array_walk<T>(array<T>, (T) => ?): T',
    'array_map<T, U>((T) => U, array<T>): array<U>',
    'usort|uasort<T>(array<T>, (T, T) => ?)',
  ],
  scalar: [],
  'array<T>': ['[element]|[index]: T'],
  'collection<T>: array<T>': [
    'first|last|find|get|shift|pop|random|sole|firstWhere|firstOrFail((T) => ?): T',
    'each|filter|reject|sortBy|sortByDesc|keyBy|unique((T) => ?): Self',
    'values|reverse|take|slice|where|whereIn|merge|concat|load(): Self',
    'map<U>((T) => U): collection<U>',
    'mapWithKeys|flatMap|every|contains|sum|groupBy((T) => ?)',
    'all|items|toArray(): array<T>',
  ],
  'class-string<T>': ['[deref]: T'],
  Throwable: ['getMessage|getCode|getFile|getLine|getTrace|getTraceAsString|getPrevious()'],
  'DateTime|DateTimeImmutable': ['getTimestamp|setTimestamp|getTimezone|setTimezone|setTime|setDate()'],
  'ArrayAccess|IteratorAggregate': ['offsetGet|offsetSet|offsetExists|offsetUnset|getIterator|getArrayCopy|isEmpty()'],
  'ReflectionClass|SplFileInfo': [
    'getName|getType|getValue|setValue|getMethod|getParameters|getPath|getFilename|getSize()',
  ],
  DOMElement: ['getAttribute|setAttribute|hasAttribute|appendChild|removeChild|createElement()'],
};
