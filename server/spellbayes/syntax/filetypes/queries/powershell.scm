(comment) @comment
[(expandable_string_literal) (verbatim_string_characters)] @quoted
[(expandable_here_string_literal) (verbatim_here_string_characters)] @string

(function_name) @definition
(script_parameter (variable) @definition)
(class_method_parameter (variable) @definition)
(class_property_definition (variable) @definition)
(foreach_statement (variable) @definition)
((left_assignment_expression) @definition (#match? @definition "^\\$\\w+$") (#not-match? @definition "^\\$(PS|OFS)"))
(class_statement . (simple_name) @definition)
(class_method_definition (simple_name) @definition)
(enum_statement (simple_name) @definition)
(enum_member (simple_name) @definition)

(key_expression (simple_name) @key)
(expandable_string_literal [(variable) (sub_expression)] @skip)
(expandable_here_string_literal [(variable) (sub_expression)] @skip)
(command command_name: (_) @_name (#match? @_name "^(?i:(import|install)-module|add-type|using)$")) @skip
(comparison_expression (comparison_operator) @_operator . (_) @skip (#match? @_operator "(?i:match|replace|split)"))
