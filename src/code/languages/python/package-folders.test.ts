import { expect, test } from 'vitest';
import { graphOf, indexed } from '../../../../test/support/indexed.ts';
import { scratchProject } from '../../../../test/support/scratch-project.ts';
import { writeTree } from '../../../../test/support/scratch-tree.ts';

const USER = 'from shop.cart import total\nimport shop.cart\ndef f(): total()\ndef g(): shop.cart.total()\n';
const CART = 'def total(): pass\n';

// The packages have no `__init__.py`, or another name than their folder, so only the manifest can tell.
test.each([
  ['pyproject.toml', '[tool.setuptools]\npackage-dir = {"" = "py"}', 'py/shop'],
  ['pyproject.toml', '[tool.setuptools.package-dir]\nshop = "./code/"\nshopping = "other"', 'code'],
  ['pyproject.toml', 'broken = \n[tool.setuptools.packages.find]\nwhere = ["tools", "py"]', 'py/shop'],
  ['pyproject.toml', '[tool.poetry]\npackages = [{ include = "shop", from = "py" }]', 'py/shop'],
  ['pyproject.toml', '[[tool.poetry.packages]]\ninclude = "shop"\nfrom = "py"', 'py/shop'],
  ['pyproject.toml', '[tool.hatch.build.targets.wheel]\npackages = ["py/shop/"]', 'py/shop'],
  ['pyproject.toml', '[tool.hatch.build]\nsources = ["py"]', 'py/shop'],
  ['pyproject.toml', '[tool.hatch.build.targets.wheel.sources]\n"py/code" = "shop"', 'py/code'],
  ['pyproject.toml', '[tool.pdm.build]\npackage-dir = "py"', 'py/shop'],
  ['pyproject.toml', '[tool.maturin]\npython-source = "py"', 'py/shop'],
  ['pyproject.toml', '[tool.uv.build-backend]\nmodule-root = "py"', 'py/shop'],
  ['pyproject.toml', '[tool.scikit-build]\nwheel.packages = ["py/shop"]', 'py/shop'],
  ['pyproject.toml', '[tool.scikit-build.wheel.packages]\nshop = "code"', 'code'],
  ['setup.cfg', '[options]\npackage_dir =\n    other = lib\n    = py\npackages = find:', 'py/shop'],
  ['setup.cfg', '[options]\r\npackage_dir =\r\n  shop = code\r\n', 'code'],
  ['setup.py', 'setup(name="a", package_dir={\n  "shop": "code",\n})', 'code'],
])('%s with %j puts the package in %s', async (manifest, text, folder) => {
  const graph = await indexed({
    [`libs/a/${manifest}`]: text,
    [`libs/a/${folder}/cart.py`]: CART,
    'libs/a/other/cart.py': CART,
    'app/main.py': USER,
  });
  const total = [`libs/a/${folder}/cart.py#total`];
  expect([graph.callees('f'), graph.callees('g')]).toEqual([total, total]);
});

test('a package under a subpackage’s name is found, and so is the rest of its parent', async () => {
  const graph = await indexed({
    'pyproject.toml': '[tool.setuptools.package-dir]\nshop = "code"\n"shop.tax" = "levies"',
    'code/__init__.py': 'def open_shop(): pass\n',
    'levies/vat.py': 'def rate(): pass\n',
    'tests/check.py': 'from shop import open_shop\nfrom shop.tax.vat import rate\ndef f(): open_shop(); rate()\n',
  });
  expect(graph.callees('f')).toEqual(['code/__init__.py#open_shop', 'levies/vat.py#rate']);
});

test('a distribution sees its own package before a namesake, and an outsider sees neither', async () => {
  const distribution = (name) => ({
    [`${name}/pyproject.toml`]: '[tool.setuptools.package-dir]\nshop = "code"',
    [`${name}/code/cart.py`]: CART,
    [`${name}/tests/check.py`]: USER,
  });
  const graph = await indexed({ ...distribution('a'), ...distribution('b'), 'main.py': USER });
  expect(graph.callees('b/tests/check.py#f')).toEqual(['b/code/cart.py#total']);
  expect(graph.callees('main.py#f')).toEqual([]);
});

test('an edit of the manifest moves the edges', async () => {
  const manifest = (folder) => ({ 'pyproject.toml': `[tool.setuptools.package-dir]\nshop = "${folder}"` });
  const project = scratchProject({ ...manifest('old'), 'old/cart.py': CART, 'new/cart.py': CART, 'main.py': USER });
  expect((await graphOf(project)).callees('f')).toEqual(['old/cart.py#total']);
  writeTree(project.root, manifest('new'));
  expect((await graphOf(project)).callees('f')).toEqual(['new/cart.py#total']);
});

test('a manifest that is nested without end costs no edge', async () => {
  const graph = await indexed({
    'pyproject.toml': `a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`,
    'py/shop/__init__.py': '',
    'py/shop/cart.py': CART,
    'main.py': USER,
  });
  expect(graph.callees('f')).toEqual(['py/shop/cart.py#total']);
});
