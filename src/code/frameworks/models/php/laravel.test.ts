import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const provider = (service) => `<?php class AppServiceProvider {
  protected $listen = [Paid::class => [Thank::class]];
  function register() { $this->app->singleton('bills', fn () => new ${service}()); Event::listen('tick', [Thank::class, 'count']); }
}`;
const APPLICATION = {
  '.env.example': 'APP_NAME=Shop\n',
  'config/app.php': "<?php return [\n'name' => env('APP_NAME'),\n'mail' => [\n'from' => env('SENDER'),\n],\n];",
  'lang/en/auth.php': "<?php return ['failed' => 'No.'];",
  'resources/views/mail/bill.blade.php': 'Bill',
  'app/Providers/AppServiceProvider.php': provider('Bills'),
  'app/Listeners/Log.php': '<?php class Log { function handle(Paid $event) {} }',
  'app/all.php': `<?php use Illuminate\\Foundation\\Bus\\Dispatchable;
    class Paid { use Illuminate\\Foundation\\Events\\Dispatchable; }
    class Thank { function handle($event) {} function count() {} }
    class Shrink { use Dispatchable; function handle() {} }
    class Tidy extends Illuminate\\Console\\Command { protected $signature = 'app:tidy {--all}'; function handle() {} }
    class Bill extends Illuminate\\Mail\\Mailable { function build() { return $this->view('mail.bill'); } }
    class Bills { function issue() {} function void() {} }
    class Receipts { function issue() {} }
    /** @method static void void() */
    class Billing extends Illuminate\\Support\\Facades\\Facade { static function getFacadeAccessor() { return 'bills'; } }`,
};
const using = (code) => ({ ...APPLICATION, 'app/f.php': `<?php function f() { ${code}; }` });

test.each([
  ['Shrink::dispatch(1)', ['job Shrink.handle']],
  ['Bus::chain([new Shrink])', ['job Shrink.handle']],
  ['event(new Paid)', ['event Paid Log.handle', 'event Paid Thank.handle']],
  ['Paid::dispatch()', ['event Paid Log.handle', 'event Paid Thank.handle']],
  ["event('tick')", ['event tick Thank.count']],
  ["Artisan::call('app:tidy --all')", ['job Tidy.handle']],
  ['Mail::to(1)->send(new Bill)', ['job Bill.build']],
  ["view('mail.bill')", ['renders resources/views/mail/bill.blade.php']],
  ['view("mail.$kind")', ['renders resources/views/mail/bill.blade.php']],
  ["config('app.name') . Config::get('app.mail')", ['reads app.mail', 'reads app.name']],
  ["env('APP_NAME') . $_ENV['SENDER']", ['reads APP_NAME', 'reads SENDER']],
  ["__('auth.failed')", ['references auth.failed']],
])('%s', async (code, expected) => {
  expect(crossingsOf(await indexed(using(code)), 'f')).toEqual(expected);
});

test('a key of the configuration has its own lines, and reads the environment', async () => {
  const graph = await indexed(APPLICATION);
  expect(graph.symbol('app.mail')).toMatchObject({ startLine: 3, endLine: 4 });
  expect(crossingsOf(graph, 'app.mail.from')).toEqual(['reads SENDER']);
});

test.each([
  ['app(Bills::class)->issue()', 'issue'],
  ["resolve('bills')->issue()", 'issue'],
  ['Billing::issue()', 'issue'],
  ['Billing::void()', 'void'],
])('%s calls the service', async (code, method) => {
  expect((await indexed(using(code))).callees('f')).toEqual([`app/all.php#Bills.${method}`]);
});

test('a facade follows its binding', async () => {
  const graph = await refreshed(using('Billing::issue()'), {
    'app/Providers/AppServiceProvider.php': provider('Receipts'),
  });
  expect(graph.callees('f')).toEqual(['app/all.php#Receipts.issue']);
});

test('a view renders components, and Livewire’s call back into their class', async () => {
  const graph = await indexed({
    'resources/views/page.blade.php': '<x-ui.badge /><x-side-bar /><livewire:notes.editor />',
    'resources/views/components/ui/badge.blade.php': 'Badge',
    'resources/views/livewire/notes/editor.blade.php':
      '<form wire:submit.prevent="save(1)"><input wire:model="close"></form>',
    'app/View/Components/SideBar.php': '<?php class SideBar { function render() {} }',
    'app/Livewire/Notes/Editor.php': `<?php class Editor extends Livewire\\Component {
      function mount() {}
      function save() { $this->dispatch('saved'); }
      #[Livewire\\Attributes\\On('saved')] function close() {}
    }`,
  });
  expect(crossingsOf(graph, 'resources/views/page.blade.php')).toEqual([
    'renders Editor',
    'renders Editor.mount',
    'renders SideBar',
    'renders SideBar.render',
    'renders resources/views/components/ui/badge.blade.php',
  ]);
  expect(crossingsOf(graph, 'resources/views/livewire/notes/editor.blade.php')).toEqual(['event submit Editor.save']);
  expect(crossingsOf(graph, 'Editor.save')).toEqual(['event saved Editor.close']);
});
