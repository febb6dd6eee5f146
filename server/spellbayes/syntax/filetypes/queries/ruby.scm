(comment) @comment
[(string_content) (heredoc_content) (escape_sequence)] @string

(class name: (constant) @definition)
(module name: (constant) @definition)
(method name: [(identifier) (setter)] @definition)
(singleton_method name: (identifier) @definition)
(method_parameters (identifier) @definition)
(block_parameters (identifier) @definition)
(lambda_parameters (identifier) @definition)
(optional_parameter name: (_) @definition)
(keyword_parameter name: (_) @definition)
(splat_parameter name: (_) @definition)
(hash_splat_parameter name: (_) @definition)
(block_parameter name: (_) @definition)
(exception_variable (identifier) @definition)
(for pattern: (identifier) @definition)
(assignment left: [(identifier) (constant) (instance_variable) (class_variable) (global_variable)] @definition)
(left_assignment_list (identifier) @definition)
(call method: (identifier) @_method arguments: (argument_list (simple_symbol) @definition)
  (#any-of? @_method "attr_reader" "attr_writer" "attr_accessor"))

[(regex) (subshell)] @skip
[(bare_symbol) (delimited_symbol)] @symbol
(element_reference object: (_) (string) @key)
(hash_key_symbol) @key
(simple_symbol) @symbol
(call method: (identifier) @_method arguments: (_) @skip
  (#any-of? @_method "require" "require_relative" "load" "autoload" "gem"))
