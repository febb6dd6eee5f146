(comment) @comment
[(string_content) (escape_sequence) (multiline_string)] @string

(function_declaration name: (_) @definition body: (_))
(variable_declaration ["const" "var"] . (identifier) @definition)
(parameter name: (_) @definition)
(container_field name: (identifier) @definition)
(error_set_declaration (identifier) @definition)
(payload (identifier) @definition)

(builtin_function (builtin_identifier) @_name (#any-of? @_name "@import" "@cImport" "@embedFile")) @skip
; A constant that only stands for something imported.
(variable_declaration (identifier) @skip . [(builtin_function) (field_expression)] @_value .
  (#match? @_value "^(@import|@cImport|std\\.)"))
(asm_expression) @skip
