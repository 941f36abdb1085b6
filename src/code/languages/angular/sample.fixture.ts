import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'angular',
  files: {
    'src/shelf.ts': `export class Book {
  cover(): string { return ''; }
}

export class Shelf {
  books: Book[] = [];
  cover(): void {}
}
`,
    'src/stars.component.ts': `import { Component, output } from '@angular/core';

@Component({ selector: 'app-stars', template: '<button (click)="pick()">*</button>' })
export class Stars {
  picked = output<number>();

  pick(): void {
    this.picked.emit(5);
  }
}
`,
    'src/list.component.ts': `import { Component } from '@angular/core';
import { Shelf } from './shelf';

@Component({ selector: 'app-list', templateUrl: './list.component.html' })
export class List {
  constructor(readonly shelf: Shelf) {}

  rate(stars: number): void {}
}
`,
    'src/list.component.html': `@for (book of shelf.books; track book) {
  <img [src]="book.cover() | lowercase" />
  <app-stars (picked)="rate($event)" />
}
`,
  },
  calls: [['src/list.component.html', 'src/shelf.ts#Book.cover']],
  notCalls: [['src/list.component.html', 'src/shelf.ts#Shelf.cover']],
  reaches: [
    ['src/list.component.ts#List', 'src/stars.component.ts#Stars.pick'],
    ['src/stars.component.ts#Stars.pick', 'src/list.component.ts#List.rate'],
  ],
};
