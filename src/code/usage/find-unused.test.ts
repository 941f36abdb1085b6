import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchTree } from '../../../test/support/scratch-tree.ts';
import { Project } from '../project.ts';
import { findUnused } from './find-unused.ts';

/** The unused symbols, and then those that only tests reach, each of which ends in `?`. */
async function unusedIn(files: Record<string, string>): Promise<string[]> {
  const project = new Project(scratchTree(files));
  onTestFinished(() => project.close());
  const { unused, onlyTested } = await project.read(findUnused);
  return [...unused.map((symbol) => symbol.qualifiedName), ...onlyTested.map((symbol) => `${symbol.qualifiedName}?`)];
}

describe('JavaScript', () => {
  const APPLICATION = {
    'src/main.ts': "import { total } from './lib/cart';\ntotal();\n",
    'src/lib/cart.ts': 'export function total() {}\n',
  };

  test('what only dead code or tests reach is listed, each kind apart', async () => {
    const cart = `export function total() {}
export function discount() {
  return round();
}
function round() {}
export function reset() {}
export class Basket {
  fill() {}
}
`;
    const tests = "import { reset } from './cart';\nreset();\n";
    expect(await unusedIn({ ...APPLICATION, 'src/lib/cart.ts': cart, 'src/lib/cart.test.ts': tests })).toEqual([
      'discount',
      'round',
      'Basket',
      'reset?',
    ]);
  });

  test('a call on an untyped value, or a computed name, may be a use', async () => {
    const cart = `export class Cart {
  empty() {}
  showTax() {}
  refill() {}
}
export function total(other, kind) {
  other.empty();
  other[\`show\${kind}\`]();
  return new Cart();
}
`;
    expect(await unusedIn({ ...APPLICATION, 'src/lib/cart.ts': cart })).toEqual(['Cart.refill']);
  });

  test("what a package's entry exports is used", async () => {
    const files = {
      'package.json': '{ "name": "shop", "main": "dist/index.js" }',
      'src/index.ts': "export * from './cart';\nexport { tax } from './rates';\n",
      'src/cart.ts': 'export class Cart {\n  empty() {}\n}\n',
      'src/rates.ts': 'export function tax() {}\nexport function duty() {}\n',
    };
    expect(await unusedIn(files)).toEqual(['duty']);
  });

  test("declarations of other code's types are never listed", async () => {
    const files = {
      ...APPLICATION,
      'src/lib/editor.d.ts': 'interface Editor {\n  undo(): void;\n}\n',
      'src/lib/cart.ts': `export function total() {}
export function stale() {}
declare module 'router' {
  interface Register {}
}
`,
    };
    expect(await unusedIn(files)).toEqual(['stale']);
  });

  test('a component may be imported automatically, under the names of its folders', async () => {
    const component = '<template><p /></template>\n';
    const files = {
      'pages/index.vue': '<template><LazyShopCartLine /><price-tag /><Badge /></template>\n',
      'components/shop/CartLine.vue': component,
      'components/shop/PriceTag.vue': component,
    };
    expect(await unusedIn(files)).toEqual([]);
  });
});

test("Python's routes, jobs, templates and overrides of a library are entry points", async () => {
  const files = {
    'app.py': `from flask import Flask, render_template
from orders import Order, Encoder
app = Flask(__name__)
@app.get("/orders")
def orders():
    return render_template("orders.html", order=Order(), encoder=Encoder())
`,
    'templates/orders.html': '{{ order.grand_total() }}\n',
    'orders.py': `import json
from celery import shared_task
class Order:
    def grand_total(self): pass
    def old_total(self): pass
class Encoder(json.JSONEncoder):
    def iterencode(self, value): pass
@shared_task
def sweep():
    archive()
def archive(): pass
def migrate_once(): pass
`,
  };
  expect(await unusedIn(files)).toEqual(['Order.old_total', 'migrate_once']);
});

test("a Go method may fulfil a library's interface, and an interface's method stands with its implementations", async () => {
  const main = `package main

import (
	"github.com/go-webauthn/webauthn/webauthn"
	"github.com/yuin/goldmark/text"
)

type Store interface {
	FindUser() User
}
type store struct{}

func (s store) FindUser() User { return User{} }

type User struct{}

func (u User) WebAuthnName() string { return "" }
func (u User) OldName() string      { return "" }

type math struct{}

func (m math) ParseBlock(reader text.Reader) {}
func (m math) CanInterrupt() bool            { return true }

func main() {
	text.Use(math{})
	s := store{}
	var _ Store = s
	webauthn.Begin(s.FindUser())
}
`;
  expect(await unusedIn({ 'go.mod': 'module shop\n', 'main.go': main })).toEqual(['User.OldName']);
});

test("Ruby's patches of libraries and their hooks are used, and a model's own methods are judged", async () => {
  const files = {
    'config/routes.rb': 'Order.new\nUser.new\nChart.new\n',
    'config/initializers/pdf.rb': 'module Pdf\n  class Font\n    def glyph_width; end\n  end\nend\n',
    'app/models/order.rb': `class Order < ActiveRecord::Base
  has_many :lines, dependent: :destroy
  def to_param; end
  def old_total; end
end
`,
    'app/models/user.rb': 'class User < ActiveRecord::Base\n  devise :lockable\n  def inactive_message; end\nend\n',
    'lib/chart.rb': 'class Chart < SVG::Graph\n  def x_labels; end\nend\n',
  };
  expect(await unusedIn(files)).toEqual(['Order.old_total']);
});

test("a library's public names are used, and its private ones are judged", async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': 'pub fn total() {\n    round();\n}\nfn round() {}\nfn stale() {}\n',
  };
  expect(await unusedIn(files)).toEqual(['stale']);
});

test('overloads are used together, since an argument of unknown type may fit any', async () => {
  const files = {
    'src/main/kotlin/Main.kt': `import java.nio.file.Path
private class Hasher {
  fun hash(path: Path): Int = hash(path.inputStream())
  fun hash(stream: java.io.InputStream): Int = 1
  fun stale(a: Int) {}
  fun stale(a: String) {}
}
fun main(path: Path) { Hasher().hash(path) }
`,
  };
  expect(await unusedIn(files)).toEqual(['Hasher.stale', 'Hasher.stale']);
});

test("a class that calls its methods by a value's field uses them all", async () => {
  const files = {
    'src/main.ts': `class Printer {
  print(node) { return this[node.type](node); }
  heading() {}
}
new Printer().print({});
`,
  };
  expect(await unusedIn(files)).toEqual([]);
});

test.each([
  ['', ['Tidy']],
  ['requireDirectory(__dirname);', []],
  ["import.meta.glob('./*.ts');", []],
])('a file among used ones is unused unless its folder is listed: %s', async (listing, unused) => {
  const files = {
    'src/main.ts': "import './tasks/index';\nimport Mail from './tasks/mail';\nnew Mail();\n",
    'src/tasks/index.ts': `${listing}\n`,
    'src/tasks/mail.ts': 'export default class Mail {}\n',
    'src/tasks/tidy.ts': 'export default class Tidy {}\n',
  };
  expect(await unusedIn(files)).toEqual(unused);
});

test("a library's trait may call a private method, and a reopened class is the library's", async () => {
  const files = {
    'public/index.php': '<?php new Kernel(); new Plain();',
    'src/Kernel.php': '<?php\nclass Kernel {\n  use MicroKernelTrait;\n  private function loadRoutes() {}\n}',
    'src/Plain.php': '<?php\nclass Plain extends Base {\n  private function stale() {}\n}',
    'config/boot.rb': 'Drops\n',
    'lib/drops.rb': 'module Drops\n  class ::Rows::Proxy\n  end\nend\n',
  };
  expect(await unusedIn(files)).toEqual(['Plain.stale']);
});

test('a build variant is used with its twin, and a constant that registers something is used', async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/main.rs': `use crate::inner::hook;
fn main() { hook(); }
#[cfg(not(feature = "a"))]
mod inner { pub fn hook() {} }
#[cfg(feature = "a")]
mod inner { pub fn hook() {} }
`,
    'web/main.js': "import { http } from './http.js';\nhttp();\n",
    'web/http.js':
      'export const http = make();\nexport const retry = addInterceptor(http);\nexport const spare = make();\n',
  };
  expect(await unusedIn(files)).toEqual(['spare']);
});

test('a function that is written as an argument is used, and a built script is not judged', async () => {
  const files = {
    'src/main.js': 'on(1, function ready() {});\nfunction spare() {}\n',
    'src/viewer.js': 'function zoom() {}\n//# sourceMappingURL=viewer.js.map\n',
  };
  expect(await unusedIn(files)).toEqual(['spare']);
});

test("the methods in a macro's own syntax and the overrides of a library are not judged", async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/main.rs': `fn main() {}
fn stale() {}

mock! {
    pub Db {}
    impl Store for Db {
        fn save(&self) { unimplemented!() }
    }
}
`,
    'public/index.php': '<?php new Stacks();',
    'overrides/Stacks.php': '<?php\nclass Stacks {\n  public function push() {}\n}',
  };
  expect(await unusedIn(files)).toEqual(['stale']);
});
