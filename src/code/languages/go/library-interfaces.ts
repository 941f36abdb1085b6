/** The standard library takes values by its own interfaces and calls their methods, where no call can be seen. */
import { type Expr, member } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import type { FileLinking } from '../../linker/file-linking.ts';
import { entitiesOf } from '../../linker/value.ts';

const SERVES = [['ServeHTTP', 'RoundTrip']];
/** Whatever handler comes next writes its response through what it is given. */
const RESPONDS = [['Header', 'Write', 'WriteHeader', 'Flush', 'Hijack', 'ReadFrom', 'Unwrap'], []];
const SORTS = [['Len', 'Less', 'Swap']];
const READS = ['Read', 'WriteTo'];
const WRITES = ['Write', 'ReadFrom'];

/** For a package or one of its functions, the methods that are called on each argument. The last entry repeats. */
const CALLED_METHODS: ReadonlyMap<string, readonly (readonly string[])[]> = new Map([
  ['net/http', SERVES],
  ['net/http/httptest', SERVES],
  ['net/http/fcgi', SERVES],
  ['sort.Sort', SORTS],
  ['sort.Stable', SORTS],
  ['container/heap', [['Len', 'Less', 'Swap', 'Push', 'Pop'], []]],
  ['encoding/json.Marshal', [['MarshalJSON']]],
  ['encoding/json.MarshalIndent', [['MarshalJSON']]],
  ['encoding/json.Unmarshal', [[], ['UnmarshalJSON']]],
  ['io.Copy', [WRITES, READS]],
  ['io.ReadAll', [['Read']]],
  ['io.WriteString', [['Write', 'WriteString'], []]],
  ['fmt.Fprint', [['Write'], []]],
  ['fmt.Fprintf', [['Write'], []]],
  ['fmt.Fprintln', [['Write'], []]],
]);

/** Those of a struct literal are its fields' values. */
function argumentsOf({ op, form, operands }: Expr): readonly Expr[] {
  return op === 'new' ? (form?.operands ?? []) : operands.slice(1);
}

function methodsCalledBy({ linker, unit }: FileLinking, callee: Expr): readonly (readonly string[])[] | undefined {
  if (callee.op !== 'member') return undefined;
  if (callee.text === 'ServeHTTP') return RESPONDS;
  const library = callee.operands[0]!.op === 'name' ? evaluate(linker, callee.operands[0]!, unit) : undefined;
  if (library?.kind !== 'namespace') return undefined;
  return CALLED_METHODS.get(`${library.name}.${callee.text}`) ?? CALLED_METHODS.get(library.name);
}

function linkCall(file: FileLinking, reference: Reference): void {
  const { linker, unit } = file;
  const called = methodsCalledBy(file, reference.expr.operands[0]!);
  if (!called) return;
  const author = file.authorOf(reference);
  argumentsOf(reference.expr).forEach((argument, position) => {
    const { kind } = valueOf(linker, argument, unit);
    if (kind !== 'instance' && kind !== 'intersection') return;
    for (const name of called[position] ?? called.at(-1)!) {
      for (const method of entitiesOf(evaluate(linker, member(argument, name), unit))) {
        if (method.isFunction && method !== author) file.link('dispatches', author, method, reference.line, 'callback');
      }
    }
  });
}

export function linkLibraryInterfaces(file: FileLinking): void {
  for (const reference of file.references) if (reference.kind === 'call') linkCall(file, reference);
}
