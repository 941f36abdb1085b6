/** How the routers of Express and its like are recognised. They share their methods' names with clients and maps. */
import type { Call } from '../../../reading/call.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import type { Router } from '../../../routers.ts';
import { dependsOn } from './packages.ts';

const SERVER_PACKAGE =
  /^(?:express(?:-promise-router)?|router|hono|@hono\/zod-openapi|fastify(?:-plugin)?|@fastify\/[\w-]+|koa(?:-[\w-]*router|-swagger-decorator)?|@koa\/router|@hapi\/hapi|restify|polka|elysia|itty-router|@tinyhttp\/app)(?![\w-])/;

export const MAKER_NAMES: RegExp = /(?:express|router|hono|fastify|koa|polka|elysia|server|^createApp|^App)$/i;
/** A package's default export, or one of these, when it is called. */
const MAKER_ORIGIN =
  /^[^.(]+(?:\.default)?(?:\.(?:\w*Router|\w*Hono|[Ff]astify|Elysia|App|[Ss]erver|createServer)|\.createFactory\(\)\.createApp)?$/;
export const ROUTER_TYPES: RegExp =
  /^(?:Express|I?Router|\w*Hono|Fastify\w*Instance|FastifyInstance|Koa|KoaRouter|Elysia)$/;
export const ROUTER_NAMES: RegExp = /^(?:app|server|fastify|\w*[rR]outer)$/;
/** These are as often clients. */
const VAGUE_NAMES = /^(?:api|instance|routes?|[rf]|v\d|\w+(?:App|Api|Server|Routes?))$/;

const MAX_CHAIN = 200;

export function makesRouter(call: Call): boolean {
  if (!MAKER_NAMES.test(call.name) && call.expr.op !== 'new') return false;
  const { origin } = call.callee;
  if (SERVER_PACKAGE.test(origin)) return MAKER_ORIGIN.test(origin) && !/^(?:@fastify\/|fastify-)/.test(origin);
  // A framework's own tests and examples import it by its path.
  return (
    origin.startsWith('.') &&
    (call.name === 'express' || call.receiver.name === 'express') &&
    /express|Router/.test(call.name)
  );
}

export function isRouter(term: Term): boolean {
  let root = term;
  for (let steps = 0, { calls } = term; calls.length > 0 && steps < MAX_CHAIN; steps++, { calls } = root) {
    if (calls.some(makesRouter)) return true;
    const fluent = calls.findLast(({ receiver }) => receiver.exists);
    // `app.get('cache')` reads a setting.
    if (!fluent || (fluent.name === 'get' && fluent.args.length === 1 && fluent.arg(0).exact !== undefined)) break;
    root = fluent.receiver;
  }
  return isDeclaredRouter(root);
}

function isDeclaredRouter(term: Term): boolean {
  const { origin } = term;
  const type = origin.slice(origin.lastIndexOf('.') + 1);
  if (SERVER_PACKAGE.test(origin) && (type === 'Application' || ROUTER_TYPES.test(type))) return true;
  return term.type?.file.imports([SERVER_PACKAGE]) === true && term.isA(ROUTER_TYPES);
}

export function isOnServer({ author: { file } }: Site): boolean {
  return file.imports([SERVER_PACKAGE]) || dependsOn(file, SERVER_PACKAGE);
}

/** A router that is handed to a function has no type in plain JavaScript, and is known by its name. */
export function seemsOnRouter(site: Site): boolean {
  const first = site.receiver.chain.findLast(({ receiver }) => receiver.exists)?.receiver;
  return [site.receiver, ...(first ? [first] : [])].some(({ name, expr }) => {
    if (ROUTER_NAMES.test(name)) return true;
    const isAnonymous = expr.op === 'parameterOf' || (expr.op === 'instance' && /Fastify|App|Server/.test(name));
    const isVague = VAGUE_NAMES.test(name) && !site.receiver.chain.some((call) => call.name === 'create');
    return (isAnonymous || expr.op === 'parameter' || isVague) && isOnServer(site);
  });
}

/** A field of a base class holds another router for each subclass. Any other value names its router by itself. */
export function routerNamedBy(term: Term): Router {
  const member = term.trail.find(({ expr }) => expr.op === 'member');
  const declaring = member?.variables[0]?.owner;
  if (!member || !declaring) return term;
  let object = member.object;
  while (object.expr.op === 'self' && object.place.frame?.receiver) object = object.place.frame.receiver;
  const { type } = object;
  return type && type.key !== declaring.key ? `router of ${type.key}` : term;
}
