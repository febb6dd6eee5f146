(variable_name (name) @variable @part)
[(comment) (string_content) (nowdoc_string) (escape_sequence) (text)] @text
(_ name: (name) @other)
(function_call_expression function: (name) @other)
(class_constant_access_expression (name) @other)
(subscript_expression (name) @other)
(qualified_name (name) @other)
(named_type (name) @other)
(scoped_property_access_expression name: (variable_name (name) @other))

[(function_definition) (method_declaration) (anonymous_function) (property_hook)] @scope.function @scope.closed
(declaration_list) @scope.function @scope.shared @scope.closed

; To mention a variable is to make it. An arrow function has those of the function around it.
(variable_name) @binding.hoisted
(anonymous_function_use_clause [(variable_name) @inherited (by_ref (variable_name) @inherited)])
; A caller can name a parameter.
(simple_parameter name: (_) @exposed)
(property_promotion_parameter name: [(variable_name) @exposed (by_ref (_) @exposed)])
(global_declaration (variable_name) @exposed)
(property_hook) @unsure

[(dynamic_variable_name) (include_expression) (include_once_expression) (require_expression)
 (require_once_expression)] @reflection
((function_call_expression function: (_) @_function) @reflection
  (#match? @_function "^(?i:\\\\?(compact|extract|get_defined_vars|eval|(mb_)?parse_str))$"))
