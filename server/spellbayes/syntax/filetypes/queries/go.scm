(comment) @comment
[(interpreted_string_literal_content) (raw_string_literal_content) (escape_sequence)] @string

(function_declaration name: (_) @definition)
(method_declaration name: (_) @definition)
(method_elem name: (_) @definition)
(type_spec name: (_) @definition)
(type_alias name: (_) @definition)
(field_declaration (field_identifier) @definition)
(parameter_declaration (identifier) @definition)
(variadic_parameter_declaration name: (_) @definition)
(type_parameter_declaration (identifier) @definition)
(const_spec (identifier) @definition)
(var_spec (identifier) @definition)
(short_var_declaration left: (expression_list (identifier) @definition))
(range_clause left: (expression_list (identifier) @definition))
(receive_statement left: (expression_list (identifier) @definition))
(type_switch_statement alias: (expression_list (identifier) @definition))
(labeled_statement label: (_) @definition)

(import_spec) @skip
(field_declaration tag: (_) @skip)
(call_expression function: (selector_expression operand: (identifier) @_package) arguments: (_) @skip
  (#eq? @_package "regexp"))
