/** What the libraries of JavaScript applications do with the project's types. */
import type { BuiltinTable } from '../../linker/builtins.ts';

/** `T` is the state as it is declared, and `U` the object that implements it. */
const STATE_CREATOR = '(zustand.Setter<T>, () => T) => U & T';
const STORE_OPTIONS = '{ state: () => S, getters: G, actions: A } & () => R';

export const LIBRARY_FUNCTIONS: readonly string[] = [
  'react.useRef|react.createRef<T>(T): react.RefObject<T>',
  'react.useMemo<T>(() => T): T',
  'react.useCallback|react.memo|react.forwardRef|react.useDeferredValue<T>(T): T',
  'react.useState<T>(T): [T, object]',
  'react.createContext<T>(T): react.Context<T>',
  'react.useContext|react.use<T>(react.Context<T>): T',
  'vue.ref|vue.shallowRef<T>(T): vue.Ref<T>',
  'vue.computed<T>(() => T): vue.Ref<T>',
  'vue.reactive|vue.shallowReactive|vue.readonly|vue.markRaw|vue.toRaw|vue.defineComponent<T>(T): T',
  'vue.inject<T>(vue.InjectionKey<T>): T',
  '$state|$derived|$bindable<T>(T): T',

  `zustand.create|zustand.default|zustand.createStore|zustand.createWithEqualityFn<T, U>(${STATE_CREATOR}, ?): zustand.Store<U & T>`,
  'zustand.create|zustand.default|zustand.createStore|zustand.createWithEqualityFn<T>(): zustand.Maker<T>',
  'zustand.persist|zustand.devtools|zustand.immer|zustand.subscribeWithSelector|zustand.useShallow<F>(F): F',
  'zustand.combine<S, U>(S, () => U): () => U & S',
  'zustand.useStore|zustand.useStoreWithEqualityFn<S, R>(zustand.Store<S>, (S) => R, ?): R',
  'zustand.useStore|zustand.useStoreWithEqualityFn<S>(zustand.Store<S>): S',

  `pinia.defineStore<R, S, G, A>(?, ${STORE_OPTIONS}, ?): () => R & A & G & S`,
  `pinia.defineStore<R, S, G, A>(${STORE_OPTIONS}): () => A & G & S`,
  'pinia.storeToRefs<T>(T): T',

  'redux.createSlice<R, S>({ reducers: R, selectors: S }): { actions: R, caseReducers: R, selectors: S }',

  'angular.signal|angular.input|angular.model<T>(T): angular.Signal<T>',
  'angular.computed|angular.linkedSignal|angular.viewChild|angular.contentChild<T>(() => T): angular.Signal<T>',
  'angular.output<T>(): angular.EventEmitter<T>',
];

export const LIBRARY_TYPES: BuiltinTable = {
  'react.Component|react.PureComponent<P, S>': ['props: P', 'state: S', 'setState((S, P) => ?)'],
  'react.FC|react.FunctionComponent|react.ComponentType<P>': ['[call](P): object'],
  'react.RefObject|react.MutableRefObject|react.Ref|react.ForwardedRef<T>': ['current: T'],
  'react.Context<T>': [],
  'vue.Ref|vue.ShallowRef|vue.ComputedRef<T>': ['value|[deref]: T'],
  'vue.InjectionKey<T>': [],

  'zustand.Maker<T>': [`[call]<U>(${STATE_CREATOR}, ?): zustand.Store<U & T>`],
  'zustand.Store|zustand.StoreApi<S>': [
    '[call]<R>((S) => R, ?): R',
    '[call](): S',
    'getState(): S',
    'subscribe((S, S) => ?)',
  ],
  'zustand.StateCreator<T>': ['[call](zustand.Setter<T>, () => T): T'],
  'zustand.Setter<T>': ['[call]((T) => ?)'],

  'angular.Signal|angular.WritableSignal|angular.InputSignal<T>': ['[call](): T', 'asReadonly(): Self'],
  'angular.ComponentFixture<T>': ['componentInstance|instance: T'],
  'angular.EventEmitter|angular.OutputEmitterRef<T>': ['emit|next(T)'],
};

/** The types whose methods run the listeners that were put into the field which holds them. */
export const OUTPUT_TYPES: ReadonlySet<string> = new Set(['angular.EventEmitter', 'angular.OutputEmitterRef']);

/** The packages whose members the tables list, and the prefix that they have there. */
export const DESCRIBED_PACKAGES: ReadonlyMap<string, string> = new Map([
  ['react', 'react'],
  ['preact', 'react'],
  ['preact/hooks', 'react'],
  ['preact/compat', 'react'],
  ['vue', 'vue'],
  ['pinia', 'pinia'],
  ['@reduxjs/toolkit', 'redux'],
  ['@angular/core', 'angular'],
  ...['', '/vanilla', '/traditional', '/middleware', '/middleware/immer', '/shallow', '/react/shallow'].map(
    (path) => [`zustand${path}`, 'zustand'] as const,
  ),
]);

/** The prefixes of the packages whose functions an application with automatic imports may use without one. */
export const AUTO_IMPORTED_PACKAGES: readonly string[] = ['vue', 'pinia'];

/** Wrappers that give back a function like the one that they take, so that what is expected of them holds for that. */
export const TYPE_KEEPING_WRAPPERS: ReadonlySet<string> = new Set([
  'persist',
  'devtools',
  'immer',
  'subscribeWithSelector',
  'useShallow',
]);
