import { resolve } from 'node:path';
import * as z from 'zod';
import {
  ISOLATIONS,
  knownScopes,
  LINK_TYPES,
  type Scope,
  scopeNamed,
  withLink,
  withoutScope,
  withScope,
} from '../../tuning/scopes.ts';
import { refuseDamaged } from '../../tuning/stored-file.ts';
import type { Tuning } from '../../tuning/tuning.ts';
import type { Context } from '../context.ts';
import { linesOr } from '../lines.ts';
import { findRoot, refuseBroadFolder, requireFolder } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { idInput, textInput } from '../rules/inputs.ts';
import { asJson, asJsonCutting } from '../rules/json-reply.ts';
import { tuningAt } from '../rules/tuning-of.ts';

/** Scopes belong to no one project, so they can be managed from a folder that has no index. */
async function scopesOf({ settings, location }: Context): Promise<{
  file: Tuning['scopes'];
  base: string;
  current: string | undefined;
}> {
  const current = findRoot(location);
  const base = current ?? requireFolder(location.folder);
  return { file: (await tuningAt(settings, base)).scopes, base, current };
}

function scopeLines({ project_id, isolation, root, links }: Scope): string[] {
  return [`${project_id}  ${isolation}  ${root}`, ...links.map((link) => `  → ${link.project_id} (${link.link_type})`)];
}

export const scopeCreate = defineOperation({
  name: 'scope_create',
  summary: 'Register and index a project. Only shared ones can be linked',
  writes: true,
  localOnly: true,
  order: ['project_id', 'root'],
  input: z.object({
    project_id: idInput
      .refine((id) => !/[[\]\p{Cc}]/u.test(id), 'is to be one line, without square brackets')
      .meta({ help: 'The name that labels its results' }),
    root: textInput(4096).min(1, 'is empty').meta({
      help: "Its folder. A relative path starts at the current project's root, or in a shell at the current folder",
    }),
    isolation: z.enum(ISOLATIONS).default('strict'),
    description: textInput(2000).optional().meta({ help: 'Kept with the scope, to no effect' }),
  }),
  async run({ project_id, root: path, isolation, description }, context) {
    const { file, base } = await scopesOf(context);
    const root = requireFolder(resolve(base, path));
    refuseBroadFolder(root);
    refuseDamaged(file);
    const earlier = file.content.find((scope) => scope.root === root);
    const wanted = { project_id, root, isolation, description: description ?? earlier?.description ?? '' };
    // A clash must show before an index is made.
    withScope(file.content, wanted);
    await (await context.resources.project(root)).refresh();
    await (await tuningAt(context.settings, root)).record();
    return scopeNamed(await file.update((scopes) => withScope(scopes, wanted)), project_id);
  },
  render: asJson,
  command: {
    usage: 'scopes add <project-id> <root>',
    switches: [{ flag: '--shared', help: 'Let it be linked', gives: { isolation: 'shared' } }],
    resolvePaths: (args) => ({ ...args, root: resolve(String(args['root'])) }),
    lines: scopeLines,
  },
});

export const scopeList = defineOperation({
  name: 'scope_list',
  summary: 'List the projects and their links',
  input: z.object({}),
  async run(_input, context) {
    const { file, current } = await scopesOf(context);
    const scopes = structuredClone([...knownScopes(file.content, current)]);
    return { total: scopes.length, scopes, ...(file.problem !== undefined && { warnings: [file.problem] }) };
  },
  render: asJsonCutting('scopes'),
  command: { usage: 'scopes list', lines: ({ scopes }) => linesOr(scopes.flatMap(scopeLines), 'No scopes.') },
});

export const scopeLink = defineOperation({
  name: 'scope_link',
  summary: 'Have project_a search project_b too; shared also shares rules and synonyms',
  writes: true,
  localOnly: true,
  order: ['project_a', 'project_b'],
  input: z.object({
    project_a: idInput,
    project_b: idInput,
    link_type: z
      .enum([...LINK_TYPES, 'none'])
      .default('reference')
      .meta({ help: 'How they are linked' }),
  }),
  async run({ project_a, project_b, link_type }, context) {
    const { file, current } = await scopesOf(context);
    await file.update((registered) => {
      const linked = withLink(knownScopes(registered, current), project_a, project_b, link_type);
      // The current project is registered by its first link.
      return linked.filter(
        ({ project_id }, at) => at < registered.length || [project_a, project_b].includes(project_id),
      );
    });
    if (current !== undefined) await (await tuningAt(context.settings, current)).record();
    return { linked: link_type !== 'none', link_type };
  },
  render: asJson,
  command: {
    usage: 'scopes link <project-a> <project-b> [link-type]',
    summary: 'Have the first project search the second too',
    lines: ({ linked, link_type }) => [linked ? `Linked (${link_type}).` : 'Unlinked.'],
  },
});

export const scopeRemove = defineOperation({
  name: 'scope_remove',
  summary: 'Forget a scope and its links. Its index stays',
  tool: false,
  writes: true,
  input: z.object({ project_id: idInput }),
  async run({ project_id }, context) {
    await (await scopesOf(context)).file.update((scopes) => withoutScope(scopes, project_id));
    return { removed: project_id };
  },
  render: asJson,
  command: { usage: 'scopes rm <project-id>', lines: ({ removed }) => [`Removed ${removed}.`] },
});
