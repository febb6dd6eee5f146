(identifier) @variable
[(comment) (string_content) (escape_sequence) (format_specifier) (string_start)] @text
(attribute attribute: (_) @other)
(member_type (identifier) @other)
(keyword_argument name: (_) @other)
(keyword_pattern (identifier) @other)
(dotted_name (identifier) (identifier) @other)
(import_from_statement module_name: (dotted_name (identifier) @other))
(relative_import (dotted_name (identifier) @other))
(aliased_import name: (dotted_name (identifier) @other))

[(function_definition) (lambda)] @scope.function
(class_definition) @scope.function @scope.shared @scope.shallow
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(function_definition [name: (_) return_type: (_)] @outside)
(class_definition [name: (_) superclasses: (_)] @outside)
(default_parameter value: (_) @outside)
(typed_parameter type: (_) @outside)
(typed_default_parameter [type: (_) value: (_)] @outside)
(list_comprehension body: (_) . (comment)* . (for_in_clause right: (_) @outside))
(set_comprehension body: (_) . (comment)* . (for_in_clause right: (_) @outside))
(dictionary_comprehension body: (_) . (comment)* . (for_in_clause right: (_) @outside))
(generator_expression body: (_) . (comment)* . (for_in_clause right: (_) @outside))

(pattern_list (_) @part)
(tuple_pattern (_) @part)
(list_pattern (_) @part)
(list_splat_pattern (_) @part)
(dictionary_splat_pattern (_) @part)
(expression_list (_) @part)
(parenthesized_expression (_) @part)
(tuple (_) @part)
(list (_) @part)
(list_splat (_) @part)
(as_pattern_target (_) @part)
(typed_parameter . (_) @part)
(default_parameter name: (_) @part)
(typed_default_parameter name: (_) @part)

(parameters (_) @binding)
(lambda_parameters (_) @binding)
(for_in_clause left: (_) @binding)
(assignment left: (_) @binding.hoisted)
(augmented_assignment left: (_) @binding.hoisted)
(for_statement left: (_) @binding.hoisted)
(named_expression name: (_) @binding.hoisted)
(delete_statement (_) @binding.hoisted)
(as_pattern_target) @binding.hoisted
(aliased_import alias: (_) @binding.hoisted)
(case_pattern (dotted_name . (identifier) @binding.hoisted .))
(union_pattern (dotted_name . (identifier) @binding.hoisted .))
(keyword_pattern (dotted_name . (identifier) @binding.hoisted .))
(splat_pattern (identifier) @binding.hoisted)
(as_pattern (case_pattern) (identifier) @binding.hoisted)
(nonlocal_statement (identifier) @inherited)

; A caller can name any parameter but a starred one, or one before a slash.
(parameters [(identifier) (default_parameter) (typed_default_parameter) (typed_parameter . (identifier))] @exposed)
(lambda_parameters [(identifier) (default_parameter)] @exposed)
(parameters (_) @proven (positional_separator))
(lambda_parameters (_) @proven (positional_separator))
; Classes and functions know their names, and so do modules.
(class_definition name: (_) @binding.hoisted @exposed)
(function_definition name: (_) @binding.hoisted @exposed)
(global_statement (identifier) @binding.hoisted @exposed)
(import_statement name: (dotted_name . (identifier) @binding.hoisted @exposed))
(import_from_statement name: (dotted_name . (identifier) @binding.hoisted @exposed))

((interpolation "{" @shorthand.echo expression: (identifier) @variable "=" @shorthand.echo) @_field
  (#match? @_field "^\\{\\w+=\\}"))
((interpolation "{" @shorthand.formatted expression: (identifier) @variable "=" @shorthand.formatted) @_field
  (#match? @_field "^\\{\\w+=[!:]"))
((interpolation expression: (_) @unsure "=") @_field (#not-match? @_field "^\\{\\w+=[}!:]"))
(format_expression expression: (_) @unsure "=")
; A template string keeps the text of its fields, and a backslash would escape the name that is spelled out.
((string (interpolation)) @unsure (#match? @unsure "^[rR]?[tT]|\\\\\\{\\w+="))
; Names that a class mangles, or that a tool looks for.
((identifier) @unsure (#match? @unsure "^__"))
[(type_alias_statement) (exec_statement)] @unsure
(_ type_parameters: (_) @unsure)
(type [(string) (_ (string))] @unsure)
; Libraries such as pandas look up the names of a query in the caller's frame.
(call function: (_) @_function arguments: (argument_list [(string) (concatenated_string)] @unsure)
  (#match? @_function "(^|\\.)(query|eval|evaluate|sql|cast|dmatri(x|ces))$"))
((string_content) @unsure (#match? @unsure "(^|[\\s(=<>])@[a-z_]\\w*($|[\\s)])") (#not-match? @unsure "\\n"))

((identifier) @reflection (#any-of? @reflection "locals" "eval" "exec"))
((call function: (_) @_function arguments: (_) @_arguments) @reflection
  (#match? @_function "^(builtins\\.)?(vars|dir)$") (#match? @_arguments "^\\(\\s*\\)$"))
((attribute) @reflection (#match? @reflection "^(builtins|__builtins__)\\.(locals|eval|exec)$"))
(exec_statement) @reflection
