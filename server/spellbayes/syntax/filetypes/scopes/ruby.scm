(identifier) @variable
[(comment) (string_content) (heredoc_content) (escape_sequence) (character)] @text
[(simple_symbol) (instance_variable) (class_variable) (global_variable)] @other
(call method: (_) @other)
(method name: (_) @other)
(singleton_method name: (_) @other)
(setter name: (_) @other)
(alias (identifier) @other)
(undef (identifier) @other)
(pair key: (hash_key_symbol) @other value: (_))
(keyword_pattern key: (hash_key_symbol) @other value: (_))
(pair key: (hash_key_symbol) @variable @shorthand.key ":" @shorthand.key !value)
(keyword_pattern key: (hash_key_symbol) @variable @shorthand.key @binding.implicit ":" @shorthand.key !value)

[(method) (singleton_method)] @scope.function @scope.closed
[(class) (module) (singleton_class)] @scope.closed
[(block) (do_block) (lambda)] @scope
(singleton_method object: (_) @outside)
(singleton_class value: (_) @outside)
(class [name: (_) superclass: (_)] @outside)
(module name: (_) @outside)

(optional_parameter name: (_) @part)
(keyword_parameter name: (_) @part @exposed)
(splat_parameter name: (_) @part)
(hash_splat_parameter name: (_) @part)
(block_parameter name: (_) @part)
(destructured_parameter (_) @part)
(left_assignment_list (_) @part)
(destructured_left_assignment (_) @part)
(rest_assignment (_) @part)
(array_pattern (_) @part)
(find_pattern (_) @part)
(hash_pattern (_) @part)
(keyword_pattern value: (_) @part)
(alternative_pattern (_) @part)
(as_pattern (_) @part)
(parenthesized_pattern (_) @part)

(method_parameters (_) @binding @after)
(block_parameters (_) @binding @after)
(lambda_parameters (_) @binding @after)
(assignment left: (_) @binding.implicit)
(operator_assignment left: (_) @binding.implicit)
(for pattern: (_) @binding.implicit)
(exception_variable (_) @binding.implicit)
(in_clause pattern: (_) @binding.implicit)
(match_pattern pattern: (_) @binding.implicit)
(test_pattern pattern: (_) @binding.implicit)

; Whether `size -1` is a call depends on whether `size` is a variable.
(call !receiver method: (identifier) @unsure arguments: (argument_list) @_arguments (#not-match? @_arguments "^\\("))
(keyword_pattern key: (string) @unsure)
; A named group assigns to a variable, which may be outside of any block.
((regex (string_content) @claimed @unsure) (#match? @unsure "\\(\\?[<']\\w"))

((identifier) @reflection (#any-of? @reflection "binding" "eval" "local_variables"))
(call method: (identifier) @_method arguments: (argument_list . [(string) (identifier) (call) (constant)])
  (#match? @_method "^(instance|class|module)_eval$")) @reflection
(call method: (identifier) @_method (#any-of? @_method "eval" "binding" "local_variables")) @reflection
; The text of a heredoc lies after its line, which may be after the end of its scope.
(heredoc_beginning) @reflection
