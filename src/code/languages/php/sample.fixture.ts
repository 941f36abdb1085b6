import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'php',
  files: {
    'src/Fleet/Carrier.php': `<?php
namespace Depot\\Fleet;

interface Carrier
{
    public function load(int $kilos): void;
}

trait Registered
{
    public function plate(): string { return ''; }
}
`,
    'src/Fleet/Van.php': `<?php
namespace Depot\\Fleet;

class Van implements Carrier
{
    use Registered;

    public static function hire(): static { return new static(); }
    public function load(int $kilos): void {}
}
`,
    'src/Sign.php': `<?php
namespace Depot;

class Sign
{
    public function plate(): string { return ''; }
}
`,
    'src/text.php': `<?php
function framed(string $text): string { return "[$text]"; }
`,
    'src/Yard.php': `<?php
namespace Depot;

use Depot\\Fleet\\{Carrier, Van as Truck};

class Yard
{
    public function __construct(private Carrier $carrier) {}

    public function send(): string
    {
        $this->carrier->load(3);
        return framed(Truck::hire()->plate());
    }
}
`,
    'config/routes.yaml': `send:
  path: /send
  controller: Depot\\Yard::send
`,
    'views/yard.blade.php': `@if ($open)
  <p>{{ framed('open') }}</p>
@endif
`,
  },
  calls: [
    ['views/yard.blade.php', 'src/text.php#framed'],
    ['src/Yard.php#Yard.send', 'src/Fleet/Carrier.php#Registered.plate'],
    ['src/Yard.php#Yard.send', 'src/text.php#framed'],
  ],
  notCalls: [['src/Yard.php#Yard.send', 'src/Sign.php#Sign.plate']],
  reaches: [['src/Yard.php#Yard.send', 'src/Fleet/Van.php#Van.load']],
};
