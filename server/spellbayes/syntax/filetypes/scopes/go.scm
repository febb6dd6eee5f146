(identifier) @variable
[(comment) (interpreted_string_literal_content) (raw_string_literal_content) (escape_sequence) (rune_literal)] @text
[(field_identifier) (label_name)] @other

; A function's body is one scope with its parameters.
[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)] @scope.function
[(if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case)] @scope
(statement_list (block) @scope)
(labeled_statement (block) @scope)
(if_statement (block) @scope)
(for_statement (block) @scope)
(function_declaration name: (_) @outside @binding)
(parameter_declaration type: (_) @outside)
(variadic_parameter_declaration type: (_) @outside)

(expression_list (_) @part)
(parameter_declaration (identifier) @binding)
(variadic_parameter_declaration name: (_) @binding)
(var_spec (identifier) @binding) @after
(const_spec (identifier) @binding) @after
(short_var_declaration left: (_) @binding) @after
(range_clause left: (_) @binding ":=") @after
(receive_statement left: (_) @binding ":=") @after
(type_switch_statement alias: (_) @binding value: (_) @after)

; A key is a variable in a map and a field in a struct, and a type's name does not say which it is.
(keyed_element key: (literal_element (identifier) @unsure))
(composite_literal type: [(map_type) (slice_type) (array_type) (implicit_length_array_type)]
  body: (literal_value (keyed_element key: (literal_element (identifier) @proven))))
(composite_literal type: (struct_type)
  body: (literal_value (keyed_element key: (literal_element (identifier) @proven @other))))
(type_parameter_list) @unsure
