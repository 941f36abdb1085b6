import type { BuiltinTable } from '../../linker/builtins.ts';

export const KEYWORD_TYPES: ReadonlyMap<string, string> = new Map([
  ['Object', 'object'],
  ['String', 'string'],
  ['Boolean', 'bool'],
  ['Char', 'char'],
  ['Byte', 'byte'],
  ['Int32', 'int'],
  ['Int64', 'long'],
  ['Double', 'double'],
  ['Decimal', 'decimal'],
]);

/** What gives another sequence of the same kind, so that a query stays a query. */
const refinements = (kind: string): string[] => [
  `Where|TakeWhile|SkipWhile|OrderBy|OrderByDescending|ThenBy|ThenByDescending|DistinctBy((T) => ?): ${kind}<T>`,
  `Take|Skip|TakeLast|SkipLast|Distinct|Reverse|Order|Concat|Union|Except|Intersect|Append|Prepend(): ${kind}<T>`,
  `AsParallel|AsNoTracking|AsSplitQuery|ThenInclude|DefaultIfEmpty(): ${kind}<T>`,
  `Include((T) => ?): ${kind}<T>`,
  `Select<U>((T) => U): ${kind}<U>`,
  `SelectMany<U>((T) => IEnumerable<U>): ${kind}<U>`,
  `OfType|Cast<U>(): ${kind}<U>`,
  `GroupBy<K>((T) => K): ${kind}<IGrouping<K, T>>`,
];

const LINQ = [
  'AsEnumerable(): IEnumerable<T>',
  'AsQueryable(): IQueryable<T>',
  'First|FirstOrDefault|Last|LastOrDefault|Single|SingleOrDefault|MinBy|MaxBy((T) => ?): T',
  'FirstAsync|FirstOrDefaultAsync|SingleAsync|SingleOrDefaultAsync((T) => ?): Task<T>',
  'ElementAt|ElementAtOrDefault(): T',
  'Any|All((T) => ?): bool',
  'Count((T) => ?): int',
  'Count: int',
  'Sum|Min|Max|Average<U>((T) => U): U',
  'Aggregate<U>(U, (U, T) => ?): U',
  'ToDictionary<K>((T) => K): Dictionary<K, T>',
  'ToDictionary<K, V>((T) => K, (T) => V): Dictionary<K, V>',
  'ToList|ToImmutableList(): List<T>',
  'ToListAsync(): Task<List<T>>',
  'ToArray|ToImmutableArray(): array<T>',
  'ToHashSet(): HashSet<T>',
  'GetEnumerator(): IEnumerator<T>',
];

const DICTIONARY = ['[index]: V', 'Keys: ICollection<K>', 'Values: ICollection<V>', 'TryGetValue(K, V): bool'];

export const BUILTINS: BuiltinTable = {
  'object|null|void|bool|Enum|Type': [],
  'char|byte|short|int|uint|long|ulong|float|double|decimal': ['ToString(): string'],
  'string: IEnumerable<char>': [
    'Length: int',
    'Empty: string',
    'Trim|TrimStart|TrimEnd|ToLower|ToUpper|ToLowerInvariant|ToUpperInvariant|Substring|Replace|Format|Join(): string',
    'Split(): array<string>',
    'Contains|StartsWith|EndsWith(): bool',
  ],
  'IEnumerable<T>': ['[element]: T', ...refinements('IEnumerable'), ...LINQ],
  'IEnumerator<T>': ['Current: T'],
  'IQueryable<T>: IEnumerable<T>': refinements('IQueryable'),
  'IAsyncEnumerable|IOrderedEnumerable|IReadOnlyCollection<T>: IEnumerable<T>': [],
  'ICollection<T>: IReadOnlyCollection<T>': ['Add|Remove|Contains(T)'],
  'DbSet<T>: IQueryable<T>': ['Find(): T', 'FindAsync(): Task<T>'],
  'IReadOnlyList<T>: IReadOnlyCollection<T>': ['[index]: T'],
  'IList<T>: ICollection<T>, IReadOnlyList<T>': [],
  'Span|ReadOnlySpan|Collection|ObservableCollection|ReadOnlyCollection|ImmutableArray|ImmutableList<T>: IList<T>': [],
  'array<T>: IList<T>, Span<T>, ReadOnlySpan<T>': ['Length: int'],
  // What `[a, b]` gives, which converts to any collection.
  'collection<T>: array<T>': [],
  'List<T>: IList<T>': [
    'ForEach|RemoveAll|Exists|TrueForAll|FindIndex((T) => ?)',
    'Find|FindLast((T) => ?): T',
    'FindAll|GetRange|AsReadOnly((T) => ?): List<T>',
    'Sort((T, T) => ?)',
    'AddRange()',
  ],
  'ISet<T>: ICollection<T>': [],
  'HashSet|SortedSet|LinkedList|ConcurrentBag|BlockingCollection<T>: ISet<T>': [],
  'Queue|Stack|ConcurrentQueue|ConcurrentStack<T>: IReadOnlyCollection<T>': [
    'Dequeue|Pop|Peek(): T',
    'Enqueue|Push|TryDequeue|TryPop|TryPeek(T)',
  ],
  'KeyValuePair<K, V>': ['Key|Item1: K', 'Value|Item2: V'],
  'IGrouping<K, T>: IEnumerable<T>': ['Key: K'],
  'IReadOnlyDictionary<K, V>: IEnumerable<KeyValuePair<K, V>>': [...DICTIONARY, 'GetValueOrDefault(): V'],
  'IDictionary<K, V>: IReadOnlyDictionary<K, V>': ['Add|TryAdd|Remove|TryRemove(K, V)'],
  'Dictionary|SortedDictionary|SortedList|ImmutableDictionary|FrozenDictionary<K, V>: IDictionary<K, V>': [],
  'ConcurrentDictionary<K, V>: IDictionary<K, V>': ['GetOrAdd|AddOrUpdate(K, (K) => V): V'],
  'Task|ValueTask<T>': [
    '[unwrap]|Result: T',
    'ConfigureAwait|AsTask|WaitAsync|GetAwaiter(): Task<T>',
    'GetResult(): T',
    'FromResult<U>(U): Task<U>',
    'Run<U>(() => U): Task<U>',
  ],
  'Lazy|Nullable|ThreadLocal|AsyncLocal|IOptions|IOptionsSnapshot<T>': ['Value: T'],
  'Mock<T>': ['Object: T', 'Setup|Verify((T) => ?)'],
  IServiceProvider: ['GetService|GetRequiredService<U>(): U', 'GetServices<U>(): IEnumerable<U>'],
  Enumerable: ['Empty<U>(): IEnumerable<U>', 'Repeat<U>(U): IEnumerable<U>', 'Range(): IEnumerable<int>'],
  'JsonSerializer|JsonConvert|Activator': ['Deserialize|DeserializeObject|CreateInstance<U>(): U'],
  Assert: ['IsType|IsAssignableFrom|Throws<U>(): U', 'Single<U>(IEnumerable<U>): U'],
};
