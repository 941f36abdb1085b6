import type { Outline, Rule } from '../outline.ts';
import { is, joined, type Pick, pick } from '../pick.ts';

const label = (position: number): string => `${position}/template_literal`;
const block = (type: string): Rule => ({ node: 'block', when: new RegExp(String.raw`^${type}\s`) });
const called = (prefix: string): Pick => joined('0', () => prefix);
const ADDRESS = /^(?:data\.)?[\w-]+\.[\w-]+/;

export const outline: Outline = {
  grammar: 'hcl',
  declarations: [
    { ...block('variable'), kind: 'variable', owner: called('var'), name: label(1) },
    { ...block('output'), kind: 'variable', owner: '0', name: label(1) },
    { ...block('module'), kind: 'component', owner: '0', name: label(1) },
    { ...block('resource'), kind: 'variable', owner: label(1), name: label(2) },
    { ...block('data'), kind: 'variable', owner: joined(label(1), ([type]) => `data.${type}`), name: label(2) },
    { node: 'attribute', when: ['../..', /^locals\s/], kind: 'constant', owner: called('local'), name: '0' },
    { node: 'block', when: ['../..', is('config_file')], kind: 'variable', owner: '0', name: label(1) },
  ],
  // The parts of an address are siblings, so it is read from the text of their parent.
  calls: [
    {
      node: 'variable_expr',
      name: (head) =>
        pick({ text: head.parent!.text.slice(head.start - head.parent!.start), start: head.start }, ADDRESS),
    },
  ],
  imports: [{ node: 'attribute', module: /^source\s*=\s*"(\.[^"]*)"/ }],
  moduleOfPath: (path) => `[${path.replace(/[^/]*$/, '').replaceAll('.', '_')}]`,
  hasPackages: true,
  hasOpenTypes: true,
  files: (folder) => [`${folder}/main.tf`],
};
