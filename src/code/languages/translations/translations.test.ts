import { expect, test } from 'vitest';
import { declaredIn } from '../../../../test/support/declared.ts';

test.each([
  [
    'locales/en/common.json',
    '{\n"a": { "b": "B", "message": "M" },\n"files": { "one": "1", "other": "n" },\n"days": ["1",\n"n"]\n}',
    ['a.b 2', 'a.message 2', 'files 3', 'days 4-5'],
  ],
  ['_locales/en/messages.json', '{ "save": { "message": "Save", "description": "A button" } }', ['save 1']],
  ['lib/l10n/app_en.arb', '{\n"@@locale": "en",\n"save": "Save",\n"@save": { "description": "x" }\n}', ['save 3']],
  [
    'config/locales/devise.en.yml',
    'en:\n  users:\n    no: "No"\n    long: |\n      a\n',
    ['users.no 3', 'users.long 4-5'],
  ],
  ['translations/messages.en.yaml', 'post.title: Title\n', ['post.title 1']],
  ['src/messages_en.properties', 'owner.new=New\n', ['owner.new 1']],
  ['i18n/en.toml', '[files]\none = "1"\nother = "n"\n', ['files 1-3']],
  ['locales/en/main.ftl', 'hello = Hello\n    .title = Hi\n', ['hello 1-2']],
  [
    'lang/en/auth.php',
    "<?php\n// Don't\nreturn [\n 'failed' => 'It\\'s [wrong]',\n 'size' => array(\n  'max' => 'a' . 'b',\n ),\n];",
    ['auth.failed 4', 'auth.size.max 6'],
  ],
  [
    'locale/de/LC_MESSAGES/app.po',
    'msgid ""\nmsgstr "Language: de"\n\n#: a.py\nmsgctxt "x"\nmsgid ""\n"Say \\"hi\\" "\n"now"\nmsgstr "Hallo"\n#~ msgid "Old"\n',
    ['Say "hi" now 6-9'],
  ],
  [
    'Resources/Shared.resx',
    '<root><!-- <data name="Sample"/> -->\n<data name="Save">\n<value>Save</value>\n</data>\n<data name="Icon" type="Bitmap"/></root>',
    ['Save 2-4'],
  ],
  [
    'translations/messages+intl-icu.en.xlf',
    '<xliff>\n<trans-unit id="1"><source>post.title</source></trans-unit>\n<trans-unit id="saveButton"><source>Save it</source></trans-unit>\n<unit id="x7Fq" name="menu.home"><segment><source>a</source></segment></unit></xliff>',
    ['post.title 2', 'saveButton 3', 'menu.home 4'],
  ],
  ['app/res/values/strings.xml', '<resources><string name="app_name">Shop</string></resources>', ['app_name 1']],
])('%s declares its messages by their full keys', async (path, text, expected) => {
  expect(await declaredIn(path, text)).toEqual(expected);
});
