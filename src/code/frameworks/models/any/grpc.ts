/** gRPC and Connect, in any language. A stub and its server meet on the names that the generators derive from a service's. */
import type { Expr } from '../../../facts/expr.ts';
import { SERVICES } from '../../../languages/protobuf/rules.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import { simpleName } from '../../reading/names.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { ROOT } from '../../routers.ts';

const LIBRARY = /grpc|connectrpc|pb2?\b|proto(?:s|buf)?\b|^tonic\b|^@nestjs\/microservices/i;
const GENERATED = /grpc|pb2?\b|_pb|proto|connect|\bgen(?:erated)?\b/i;
const MAY_BE_STUB = /client|stub|service|svc/i;
/** `{name=shelves/*}` stands for `shelves/{name}`. */
const SHAPED_PARAMETER = /\{([\w.]+)=([^{}]*)\}/g;
const MAX_SPELLED = 12;

/** How each language spells a stub's type or its maker. The group is the service. */
const STUBS = [
  /(\w+?)(?:Grpc(?:Kt)?)?\.(?:[nN]ew\w*Stub|Stub(?:Interface)?)\b/,
  /\b(?:New)?([A-Z]\w*?)(?:Blocking(?:V2)?|Future|Coroutine|Promise)?(?:Stub|Client)\b/,
];
const SERVER_BASES = [
  /(\w+)\.(?:(?:Callback|Async)?Service|\1Base)$/,
  /(\w+?)(?:Servicer|(?:Coroutine)?ImplBase)$/,
  /Unimplemented(\w+)(?:Server|Handler)$/,
];
const REGISTERS = /^(?:Register(\w+)Server|New(\w+Service)Handler)$/;

/** Each language spells a method in its own case. */
function channelOf(service: string, method: string): string {
  return `rpc:${service}/${method.replace(/Async$/, '')}`.toLowerCase().replaceAll('_', '');
}

const contractOf = (channel: string): string => `${channel} contract`;

/** A name or a type as it is written, with its qualifiers and type arguments, and without a call's arguments. */
function spellingOf(term: Term, expr: Expr = term.expr, depth = 0): string {
  const { op, operands } = expr;
  if (depth > MAX_SPELLED) return '';
  const spell = (part: Expr): string => spellingOf(term, part, depth + 1);
  if (op === 'member') return `${spell(operands[0]!)}.${expr.text}`;
  if (op === 'call' || op === 'new') return spell(operands[0]!);
  if (op === 'parameter') return spell(term.place.unit.declarations[expr.at]!.parameters[expr.position]!.type);
  return operands.length > 0 && op !== 'lambda' ? operands.map(spell).join(' ') : simpleName(expr, term.place.unit);
}

function firstGroup(patterns: readonly RegExp[], text: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

/** An import may give a stub's type another name, and a function's name may only look like one. */
function serviceOfType(stub: Term): string | undefined {
  return stub.types.map(({ name }) => firstGroup(STUBS, name)).find(Boolean);
}

function serviceCalledThrough(stub: Term): string | undefined {
  const typed = serviceOfType(stub);
  if (typed) return typed;
  for (const term of stub.trail) {
    const call = term.ownCall;
    if (call && /^(?:create\w*Client|getService)$/.test(call.name)) return call.arg(0).exact ?? call.arg(0).name;
    const isVariable = term.variables.length > 0;
    const service = isVariable ? undefined : firstGroup(STUBS, spellingOf(term));
    if (service) return service;
    // A service that is loaded at run time is its own client's class.
    if (term.expr.op === 'new' && call!.arg(1).calls.some(({ receiver }) => /credentials$/i.test(receiver.name)))
      return call!.name;
  }
  return undefined;
}

function callStub(site: Site, out: Halves): void {
  const { receiver } = site;
  if (!receiver.exists || site.expr.operands.length < 2) return;
  // A project's own client may be named like a stub, and only wraps one.
  if (site.functions.some(({ path }) => !GENERATED.test(path))) return;
  const mayBeStub =
    MAY_BE_STUB.test(receiver.name) || (receiver.ownCall !== undefined && /Client\b|Stub\b/.test(spellingOf(receiver)));
  const service = mayBeStub || site.author.imports([LIBRARY]) ? serviceCalledThrough(receiver) : undefined;
  if (service === undefined) return;
  out.send(channelOf(service, site.name), 'rpc');
  out.send(contractOf(channelOf(service, site.name)), undefined, { kind: 'references' });
}

function serve(service: string, server: Definition | undefined, out: Halves): void {
  const own = server?.lineage.filter(({ name }) => !firstGroup(SERVER_BASES, name) || name === server.name) ?? [];
  for (const method of own.flatMap(({ members }) => members)) {
    if (method.kind === 'method' && !method.name.startsWith('_')) out.receive(channelOf(service, method.name), method);
  }
}

/** `server.addService(shop.Cart.service, { getCart })` and Connect's `router.service(Cart, {…})`. */
function addService(site: Site, out: Halves): void {
  const [definition, server] = site.args;
  if (!definition || !server) return;
  const named = definition.name === 'service' ? definition.object.name : definition.name;
  // Generated code calls the definition of `Cart` `CartService`.
  for (const service of new Set([named, named.replace(/Service$|Definition$/, '')])) {
    for (const [name, handler] of server.fields) out.receive(channelOf(service, name), handler);
    serve(service, server.type, out);
  }
  out.entry([...server.fields.values()]);
}

const contracts: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['<rpc>'],
      run({ author }, out) {
        const channel = channelOf(author.parent!.name, author.name);
        out.send(channel, 'rpc');
        out.receive(contractOf(channel), author);
      },
    },
    {
      // A gateway serves a method at the paths of its `google.api.http` option.
      on: 'call',
      names: ['<binding>'],
      run({ author, args: [methods, path] }, out) {
        const plain = path!.exact!.replaceAll(SHAPED_PARAMETER, (_, field: string, shape: string) =>
          shape.replaceAll(/\*+/g, (stars) => (stars === '*' ? `{${field}}` : `{${field}...}`)),
        );
        out.route({ methods, path: plain, router: ROOT, handlers: author });
      },
    },
  ],
});

const stubsAndServers: Model = defineModel({
  appliesIn: (file) =>
    file.place.linker.publishers({ family: 'protobuf' }, SERVICES, SERVICES).length > 0 ||
    file.imports([/grpc|connectrpc|^tonic\b/i]),
  rules: [
    { on: 'call', includesOwn: true, run: callStub },
    {
      on: 'declaration',
      kinds: ['class'],
      run(server, out) {
        const bases = server.lineage.flatMap(({ entity, value }) =>
          entity.declaration.bases.map((base) => spellingOf(value.part(base))),
        );
        const service = bases.map((base) => firstGroup(SERVER_BASES, base)).find(Boolean);
        if (service) serve(service, server, out);
      },
    },
    {
      on: 'call',
      names: REGISTERS,
      includesOwn: true,
      run(site, out) {
        const [, registered, handled] = REGISTERS.exec(site.name)!;
        serve(registered ?? handled!, site.arg(registered ? 1 : 0).type, out);
      },
    },
    {
      // Tonic's `impl Cart for Shop`.
      on: 'declaration',
      kinds: ['extension'],
      run(block, out) {
        const [trait] = block.entity.declaration.bases;
        if (!trait || !block.annotation(['async_trait']) || !block.imports(['tonic'])) return;
        for (const method of block.members) out.receive(channelOf(block.value.part(trait).name, method.name), method);
      },
    },
    { on: 'call', names: ['addService', 'service'], run: addService },
    {
      on: 'annotation',
      names: ['GrpcMethod', 'GrpcStreamMethod', 'GrpcStreamCall'],
      run(site, out) {
        const { author } = site;
        out.receive(channelOf(site.arg(0).exact ?? author.owner?.name ?? '', site.arg(1).exact ?? author.name), author);
      },
    },
  ],
});

export const grpc: readonly Model[] = [contracts, stubsAndServers];
