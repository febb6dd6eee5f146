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
