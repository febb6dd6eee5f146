[(comment) (block_comment)] @comment
[(string) (interpolated_string)] @quoted

(class_definition name: (_) @definition)
(object_definition name: (_) @definition)
(trait_definition name: (_) @definition)
(enum_definition name: (_) @definition)
(simple_enum_case name: (_) @definition)
(full_enum_case name: (_) @definition)
(type_definition name: (_) @definition)
(function_definition name: (identifier) @definition)
(function_declaration name: (identifier) @definition)
(class_parameter name: (_) @definition)
(parameter name: (_) @definition)
(binding name: (_) @definition)
(lambda_expression parameters: (identifier) @definition)
(val_definition pattern: (identifier) @definition)
(var_definition pattern: (identifier) @definition)
(val_declaration name: (_) @definition)
(var_declaration name: (_) @definition)
(tuple_pattern (identifier) @definition (#match? @definition "^[a-z]"))
(case_class_pattern pattern: (identifier) @definition (#match? @definition "^[a-z]"))
(enumerator . (identifier) @definition)

[(import_declaration) (package_identifier) (interpolation)] @skip
(function_definition (modifiers) @_modifiers name: (_) @skip (#match? @_modifiers "override"))
(val_definition (modifiers) @_modifiers pattern: (_) @skip (#match? @_modifiers "override"))
(field_expression value: (string) @skip field: (_) @_method (#eq? @_method "r"))
(interpolated_string_expression interpolator: (_) @_tag (#not-match? @_tag "^(s|f|raw)$")) @skip
; The coordinates of a dependency.
(infix_expression operator: (_) @_operator (#any-of? @_operator "%" "%%" "%%%") right: (string)) @skip
