export const sample = {
  language: 'dart',
  files: {
    'app/pubspec.yaml': 'name: zoo_app\n',
    'app/lib/keeper.dart': `import 'package:animals/animals.dart';

class Keeper {
  final pen = Pen();

  void morning(List<Otter> visitors) {
    pen.resident().feed(grams: portion(3));
    visitors.forEach((otter) => otter.weigh());
  }
}
`,
    'app/lib/printer.dart': `int portion(int pages) => pages;

class Printer {
  void feed({int grams = 0}) {}
}
`,
    'packages/core/pubspec.yaml': 'name: animals\n',
    'packages/core/lib/animals.dart': "export 'src/animal.dart';\n",
    'packages/core/lib/src/animal.dart': `part 'pen.dart';

int portion(int age) => age * 100;

abstract class Animal {
  void feed({required int grams});
  int weigh() => 0;
}

class Otter extends Animal {
  @override
  void feed({required int grams}) {}
}
`,
    'packages/core/lib/src/pen.dart': `part of 'animal.dart';

class Pen {
  Animal resident() => Otter();
}
`,
  },
  calls: [
    ['Keeper.morning', 'Animal.feed'],
    ['Keeper.morning', 'Animal.weigh'],
    ['Keeper.morning', 'packages/core/lib/src/animal.dart#portion'],
    ['Pen.resident', 'Otter'],
  ],
  notCalls: [
    ['Keeper.morning', 'Printer.feed'],
    ['Keeper.morning', 'app/lib/printer.dart#portion'],
  ],
  reaches: [['Keeper.morning', 'Otter.feed']],
};
