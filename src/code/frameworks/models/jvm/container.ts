/** What a container does by itself: it makes beans, runs their methods, and fills them from the settings. */
import { Flag } from '../../../facts/declaration.ts';
import type { Value } from '../../../linker/value.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { annotationChain, exactValues } from './annotations.ts';
import { placeholdersIn } from './modules.ts';

const COMPONENT =
  /^(?:Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|(?:Auto|Test)?Configuration|SpringBootApplication|Aspect|ConfigurationProperties|Provider|ApplicationPath|Startup|Web(?:Servlet|Filter|Listener))$/;
const RUN_BY_CONTAINER =
  /^(?:Bean|Produces|Scheduled|Schedules?|PostConstruct|PreDestroy|Autowired|Inject|ExceptionHandler|InitBinder|ModelAttribute|(?:Message|Subscribe)Mapping|Around|AfterReturning|AfterThrowing|Pointcut|Incoming|Outgoing|ConsumeEvent|(?:Read|Write|Delete)Operation|Json(?:Creator|Value|AnySetter|AnyGetter))$/;
const MAX_NESTING = 4;

function keepComponent(type: Definition, out: Halves): void {
  if (annotationChain(type, COMPONENT).length === 0) return;
  out.entry([type, type.ownMembers(type.name)]);
}

/** A class of this file that a property holds is bound to the keys below that property's. */
function bindProperties(type: Definition, prefix: string, out: Halves, depth = 0): void {
  for (const field of type.members.filter(({ kind, entity }) => kind === 'field' && !entity.has(Flag.Static))) {
    const key = `${prefix}.${field.name}`;
    out.at(field).setting(key);
    const nested = field.types[0]?.definition;
    if (nested?.kind === 'class' && depth < MAX_NESTING) bindProperties(nested, key, out.at(field), depth + 1);
  }
}

function bindAnnotated(site: Site, out: Halves): void {
  const { author } = site;
  const type = author.kind === 'class' ? author : author.types[0]?.definition;
  for (const prefix of exactValues(site, 'prefix')) {
    out.setting(prefix);
    if (type) bindProperties(type, prefix, out);
  }
}

/** Any element of any annotation may have `${key}`, and a constraint's message may be `{key}`. */
function readElements(site: Site, out: Halves): void {
  for (const [element, value] of [...site.args.entries(), ...site.keywords]) {
    for (const text of value.exacts) {
      if (element === 'message') out.message(/^\{([\w.-]+)\}$/.exec(text)?.[1]);
      else out.setting(placeholdersIn(text));
    }
  }
}

function readProperty(site: Site, out: Halves): void {
  const { receiver } = site;
  const isSource = /^(?:System|env(?:ironment)?)$/.test(receiver.name) || receiver.call?.name === 'getEnvironment';
  if (isSource || receiver.isA(/Environment$|^PropertyResolver$|^Config$/)) out.setting(site.arg(0));
}

function useMessage(site: Site, out: Halves): void {
  const { receiver, name } = site;
  if (name.startsWith('reject')) {
    if (receiver.isA(['BindingResult', 'Errors'])) out.message(site.arg(name === 'reject' ? 0 : 1));
  } else if (receiver.isA(/MessageSource(?:Accessor)?$|^ResourceBundle$/)) out.message(site.arg(0));
}

/** An instance of the class that is given as a type argument, or as a literal such as `Mailer.class`. */
function namedClass(call: Call): Value | undefined {
  const literal = call.args.find(({ expr }) => /^K?Class$|^java$/.test(expr.text) && expr.form);
  const type = call.typeArgs[0] ?? literal?.types[0];
  return type?.definition && !call.isOwn ? type.instance : undefined;
}

export const container: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['class'], run: keepComponent },
    {
      on: 'annotation',
      names: RUN_BY_CONTAINER,
      run: ({ author, parameter }, out) => !parameter && author.kind === 'method' && out.entry(author),
    },
    { on: 'annotation', run: readElements },
    { on: 'annotation', names: ['ConfigurationProperties'], run: bindAnnotated },
    { on: 'annotation', names: ['ConfigProperty'], run: (site, out) => out.setting(site.keyword('name')) },
    {
      on: 'annotation',
      names: ['ConditionalOnProperty', 'ConditionalOnBooleanProperty'],
      run: (site, out) =>
        out.setting(exactValues(site, 'name').map((name) => `${site.keyword('prefix').exact ?? ''}.${name}`)),
    },
    { on: 'call', names: /^get(?:env|(?:Required)?Property|(?:Optional)?Value)$/, run: readProperty },
    { on: 'call', names: ['getMessage', 'getString', 'reject', 'rejectValue'], run: useMessage },
    {
      on: 'value',
      names: ['getBean', 'getInstance', 'getForObject', 'postForObject', 'readValue', 'receive'],
      run: namedClass,
    },
  ],
});
