(comment) @comment
(string_content) @string

(function_declaration name: [
  (identifier) @definition
  (dot_index_expression field: (_) @definition)
  (method_index_expression method: (_) @definition)])
(parameters (identifier) @definition)
(variable_list (identifier) @definition)
(variable_list (dot_index_expression table: (identifier) @_table field: (_) @definition)
  (#any-of? @_table "self" "M"))
(for_numeric_clause name: (_) @definition)
(label_statement (identifier) @definition)

(function_call name: (identifier) @_function arguments: (_) @skip (#any-of? @_function "require" "dofile"))
(bracket_index_expression field: (string) @key)
(field name: (identifier) @key)

; Renaming
(assignment_statement (variable_list (identifier) @import)
  (expression_list (function_call name: (identifier) @_function)) (#eq? @_function "require"))
(dot_index_expression table: (_) @owner field: (_) @member)
(method_index_expression table: (_) @owner method: (_) @member)
(function_call name: (_) @owner arguments: (arguments (table_constructor (field name: (_) @member))))
(bracket_index_expression table: (_) @owner field: (string (string_content) @name @member))
(dot_index_expression field: (_) @use.field)
(method_index_expression method: (_) @use.field)
(variable_list (dot_index_expression field: (_) @declaration.field))
(function_declaration name: [(dot_index_expression) (method_index_expression)] @declaration.field)
(field name: (identifier) @declaration.field)
