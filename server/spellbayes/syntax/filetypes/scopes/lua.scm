(identifier) @variable
[(comment) (comment_content) (string_content) (escape_sequence) (hash_bang_line)] @text
(dot_index_expression field: (_) @other)
(method_index_expression method: (_) @other)
((field name: (identifier) @other) @_field (#not-match? @_field "^\\["))
(attribute (identifier) @other)
(goto_statement (identifier) @other)
(label_statement (identifier) @other)

[(function_declaration) (function_definition)] @scope.function
; The condition of a repeat sees the variables of its body.
[(for_statement) (repeat_statement)] @scope
(do_statement (block) @scope)
(while_statement (block) @scope)
(if_statement (block) @scope)
(elseif_statement (block) @scope)
(else_statement (block) @scope)
(function_declaration name: (_) @outside)

(variable_list (identifier) @part)
(parameters (identifier) @binding)
(variable_declaration "local" [(variable_list) @binding (assignment_statement (variable_list) @binding)]) @after
(function_declaration "local" name: (_) @binding @after)
(for_numeric_clause name: (_) @binding) @after
(for_generic_clause (variable_list) @binding) @after

(variable_declaration "global") @unsure
(function_declaration "global" name: (_) @unsure)
