[(comment) (multiline_comment)] @comment
[(line_str_text) (multi_line_str_text) (str_escaped_char) (raw_str_end_part)] @string

(class_declaration name: (type_identifier) @definition)
(protocol_declaration name: (type_identifier) @definition)
(typealias_declaration name: (type_identifier) @definition)
(associatedtype_declaration name: (type_identifier) @definition)
(type_parameter . (type_identifier) @definition)
(function_declaration name: (simple_identifier) @definition)
(protocol_function_declaration name: (simple_identifier) @definition)
(parameter (simple_identifier) @definition)
(lambda_parameter name: (simple_identifier) @definition)
(enum_entry (simple_identifier) @definition)
(pattern bound_identifier: (_) @definition)
(property_declaration name: (pattern (pattern (simple_identifier) @definition)))
(if_statement bound_identifier: (_) @definition)
(guard_statement bound_identifier: (_) @definition)

(import_declaration) @skip
(function_declaration (modifiers (member_modifier) @_modifier) [name: (simple_identifier) (parameter)] @skip
  (#eq? @_modifier "override"))
(property_declaration (modifiers (member_modifier) @_modifier) name: (_) @skip (#eq? @_modifier "override"))
; Names of symbols, packages and resources, and regular expressions.
(value_argument name: (_) @_label value: (_) @skip
  (#any-of? @_label "systemName" "systemImage" "named" "pattern" "package" "dependencies" "forResource" "forKey"))
