import type { BuiltinTable } from '../../linker/builtins.ts';

const CORE: BuiltinTable = {
  'String|int|double|bool|Enum': [],
  'Iterable<T>': [
    '[element]|first|last|single|firstOrNull|lastOrNull: T',
    'map<U>((T) => U): Iterable<U>',
    'expand<U>((T) => Iterable<U>): Iterable<U>',
    'where|takeWhile|skipWhile|take|skip|followedBy((T) => ?): Iterable<T>',
    'firstWhere|lastWhere|singleWhere|firstWhereOrNull|elementAt|removeAt|removeLast((T) => ?): T',
    'forEach|any|every|indexWhere|removeWhere((T) => ?)',
    'reduce((T, T) => T): T',
    'fold<U>(U, (U, T) => U): U',
    'whereType|cast<U>(): Iterable<U>',
    'toList|sublist|toSet|sort|sorted((T, T) => ?): List<T>',
    'from|of|unmodifiable(Iterable<T>): List<T>',
    'reversed|nonNulls: Iterable<T>',
    'indexed: Iterable<[int, T]>',
  ],
  'List|Set|Queue<T>: Iterable<T>': ['[index]: T', 'add|remove|contains(T)', 'asMap(): Map<int, T>'],
  'Map<K, V>': [
    '[index]: V',
    'keys: Iterable<K>',
    'values: Iterable<V>',
    'entries: Iterable<{ key: K, value: V }>',
    'forEach|map|removeWhere((K, V) => ?)',
    'remove|putIfAbsent(): V',
  ],
  'Future|FutureOr<T>': ['[unwrap]: T', 'then<U>((T) => U): Future<U>', 'catchError|whenComplete|timeout(): Future<T>'],
  'Stream<T>': [
    '[element]: T',
    'listen|forEach((T) => ?)',
    'map<U>((T) => U): Stream<U>',
    'where((T) => ?): Stream<T>',
    'first: Future<T>',
  ],
  'Completer|StreamController<T>': ['future: Future<T>', 'stream: Stream<T>'],
};

/** Flutter, and the packages by which its applications hand their state to widgets. */
const FLUTTER: BuiltinTable = {
  'State|ConsumerState<W>': ['widget: W', 'context: BuildContext', 'ref: WidgetRef'],
  BuildContext: ['read|watch|findAncestorStateOfType|dependOnInheritedWidgetOfExactType<T>(): T'],
  'GlobalKey<S>': ['currentState: S'],
  'ValueNotifier|ValueListenable|AsyncSnapshot<T>': ['value|data|requireData: T'],
  ProviderScope: ['containerOf(): WidgetRef'],
  'Consumer<T>': ['Consumer((BuildContext, T & WidgetRef) => ?)'],
  'BlocProvider|RepositoryProvider': ['of<T>(): T'],
  GetIt: ['instance|I: GetIt', '[call]|get<T>(): T'],
  'WidgetRef|Ref|ProviderContainer': ['read|watch|refresh<T>(ProviderListenable<T>): T'],
  'ProviderListenable<T>': ['select<U>((T) => U): ProviderListenable<U>'],
  'Provider|StateProvider<T>: ProviderListenable<T>': ['of<U>(): U', 'Provider|StateProvider((Ref) => T)'],
  'NotifierProvider|$NotifierProvider|StateNotifierProvider<N, T>: ProviderListenable<T>': [
    'notifier: ProviderListenable<N>',
  ],
  'AsyncNotifierProvider|$AsyncNotifierProvider|$StreamNotifierProvider<N, T>: ProviderListenable<AsyncValue<T>>': [
    'notifier: ProviderListenable<N>',
    'future: ProviderListenable<Future<T>>',
  ],
  '$FunctionalProvider<T>: ProviderListenable<T>': [],
  'AsyncValue<T>': ['value|requireValue: T', 'when|maybeWhen|whenData((T) => ?)', 'asData: Self'],
  'Notifier|$Notifier|StateNotifier|Cubit<T>': ['state: T', 'ref: Ref'],
  'AsyncNotifier|$AsyncNotifier|$StreamNotifier<T>': ['state: AsyncValue<T>', 'future: Future<T>', 'ref: Ref'],
};

export const BUILTINS: BuiltinTable = { ...CORE, ...FLUTTER };
