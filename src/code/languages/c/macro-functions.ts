import { Flag } from '../../facts/declaration.ts';
import { type Expr, instance, name, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { CFlag, Special } from './conventions.ts';
import { bodyContext } from './functions.ts';
import { readName, startsName, targetOf } from './names.ts';
import { extensionFor } from './namespaces.ts';
import type { Reader } from './reader.ts';
import { readBlock } from './statements.ts';
import { Kind } from './syntax/keywords.ts';

/** The fixture that the macro used here may name. Which argument that is depends on the macro, so the linker decides. */
function fixtureOf(reader: Reader): Expr {
  const { text, context, file } = reader;
  if (text.startsWith('BOOST_') && !/FIXTURE|_F$/.test(text)) return file.suites.at(-1) ?? UNKNOWN;
  const operands = [name(text, context.lookupScope, Space.Call)];
  reader.revisit(reader.at + 2, () => {
    do {
      const type = startsName(reader) ? readName(reader) : undefined;
      operands.push(type ? instance(targetOf(reader, type, Space.Type), type.args) : UNKNOWN);
      reader.skipUntil(',');
    } while (reader.accept(','));
  });
  return special(Special.Fixture, operands);
}

/** In Boost.Test, a suite's fixture is that of the tests up to its end. */
export function followSuites(reader: Reader): void {
  if (reader.is('BOOST_AUTO_TEST_SUITE_END')) reader.file.suites.pop();
  else if (/^BOOST_\w+_TEST_SUITE$/.test(reader.text)) reader.file.suites.push(fixtureOf(reader));
}

/** `TEST(Suite, Case) {…}` is named after its arguments. With a fixture, as in `TEST_F`, it is a method of that class. */
export function readMacroFunction(reader: Reader): void {
  const { facts } = reader;
  const { text: macro, line: startLine } = reader;
  const end = reader.after(reader.at + 1);
  const endLine = reader.tokens.lines[reader.after(end) - 1]!;
  const first = reader.kindAt(reader.at + 2) === Kind.Name ? reader.peek(2) : macro;
  const second = end === reader.at + 6 && reader.peek(3) === ',' ? reader.peek(4) : undefined;
  const hasFixture = reader.isCpp && second !== undefined && /_[FP]$|^TYPED_/.test(macro);
  let { parent } = reader.context;
  if (hasFixture) {
    const qualifier = name(first, reader.context.lookupScope, Space.Type);
    parent = extensionFor(
      reader,
      { text: second, line: startLine, qualifier, path: [first], args: [] },
      startLine,
      endLine,
    );
  }
  const text = hasFixture ? second : [first, second].filter(Boolean).join('_');
  const flags = CFlag.Nameless | Flag.Private;
  const receiver = reader.isCpp && !hasFixture ? fixtureOf(reader) : UNKNOWN;
  const index = facts.declare({
    name: text,
    kind: hasFixture ? 'method' : 'function',
    parent,
    flags,
    receiver,
    startLine,
    endLine,
  });
  const inFixture = receiver === UNKNOWN ? {} : { self: receiver, lookupScope: index };
  reader.within({ ...bodyContext(reader, index), ...inFixture }, () => {
    // The arguments may be the function's parameters, which hide other names.
    for (reader.at += 2; reader.at < end; reader.at++) {
      if (!reader.isCpp && reader.kind === Kind.Name && reader.peek(-1) === ',' && ',)'.includes(reader.peek())) {
        reader.locals.bind(reader.text, UNKNOWN);
      }
    }
    readBlock(reader);
  });
}
