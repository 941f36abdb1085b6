import type { BuiltinTable } from '../../linker/builtins.ts';

/** The first parameter of each method is its block. */
export const BUILTINS: BuiltinTable = {
  'Array<T>': [
    '[element]|[index]: T',
    'first|last|pop|shift|sample|fetch|at|delete_at(): T',
    'each|each_with_index|each_with_object|reverse_each|each_entry((T) => ?): Self',
    'select|select!|filter|reject|reject!|find_all|sort_by|sort_by!|uniq|take_while|drop_while|delete_if|keep_if((T) => ?): Self',
    'sort|sort!((T, T) => ?): Self',
    'compact|reverse|to_a|to_set|take|drop|shuffle|lazy|push|concat|unshift|+|-(): Self',
    'find|detect|min_by|max_by|min|max((T) => ?): T',
    'any?|all?|none?|one?|count|sum|flat_map|to_h|find_index((T) => ?)',
    'map|map!|collect|filter_map<U>((T) => U): Array<U>',
    'group_by<K>((T) => K): Hash<K, Array<T>>',
    'partition((T) => ?): Array<Array<T>>',
    'inject|reduce((?, T) => ?)',
  ],
  'Relation<T>: Array<T>': [
    'find|find_by|find_by!|find_or_create_by|find_or_create_by!|find_or_initialize_by|find_sole_by|sole|take|take!|first!(): T',
    'create|create!|build((T) => ?): T',
    'all|where|not|or|order|reorder|limit|offset|includes|preload|eager_load|joins|left_joins|distinct|unscoped|merge|lock(): Self',
    'rewhere|unscope|left_outer_joins|references|group|having|none|excluding|readonly|reload|reverse_order|page|per(): Self',
    'create_or_find_by|create_or_find_by!|first_or_create|first_or_create!|first_or_initialize|last!|second(): T',
    'find_in_batches((Array<T>) => ?)',
    'in_batches((Relation<T>) => ?): Self',
    'find_each((T) => ?)',
  ],
  'Hash<K, V>': [
    '[index]: V',
    'fetch|delete(): V',
    'each|each_pair|select|reject|filter|delete_if((K, V) => ?): Self',
    'each_value((V) => ?): Self',
    'each_key((K) => ?): Self',
    'merge|merge!|to_h|compact|slice|except(): Self',
    'values|values_at(): Array<V>',
    'keys(): Array<K>',
    'any?|all?|count|flat_map((K, V) => ?)',
    'map<U>((K, V) => U): Array<U>',
    'transform_values<U>((V) => U): Hash<K, U>',
  ],
  'String|Symbol|Integer|Regexp': [],
  // Listing a method here keeps a call on an untyped receiver from being taken for a namesake in the project.
  Library: [
    'to_s|to_str|to_i|to_f|to_sym|to_ary|to_hash|to_proc|to_path|to_io|to_json|to_yaml|to_time|to_date|to_datetime|to_enum()',
    'is_a?|kind_of?|instance_of?|respond_to?|respond_to_missing?|method_missing|object_id|instance_variable_get()',
    'instance_variable_set|instance_eval|instance_exec|class_eval|const_get|define_method|instance_methods|source_location()',
    'has_key?|has_value?|transform_keys|each_slice|each_cons|each_line|each_char|each_byte|with_index|fetch_values()',
    'start_with?|end_with?|delete_prefix|delete_suffix|force_encoding|valid_encoding?|full_message|set_backtrace()',
    'expand_path|relative_path_from|each_child|close_write|close_read|read_nonblock|write_nonblock|content_type()',
    'as_json|to_param|to_query|to_xml|html_safe|deep_dup|deep_merge|deep_merge!|symbolize_keys|stringify_keys()',
  ],
};
