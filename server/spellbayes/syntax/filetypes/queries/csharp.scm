[(comment) (documentation_comment)] @comment
[(string_literal_content) (string_content) (raw_string_content) (escape_sequence)] @string
(preproc_region content: (_) @string)

(class_declaration name: (_) @definition)
(struct_declaration name: (_) @definition)
(interface_declaration name: (_) @definition)
(record_declaration name: (_) @definition)
(enum_declaration name: (_) @definition)
(enum_member_declaration name: (_) @definition)
(delegate_declaration name: (_) @definition)
(event_declaration name: (_) @definition)
(method_declaration name: (_) @definition)
(local_function_statement name: (_) @definition)
(property_declaration name: (_) @definition)
(variable_declarator name: (_) @definition)
(parameter name: (_) @definition)
(implicit_parameter) @definition
(type_parameter name: (_) @definition)
(catch_declaration name: (_) @definition)
(declaration_expression name: (_) @definition)
(declaration_pattern name: (_) @definition)
(foreach_statement left: (identifier) @definition)
(labeled_statement . (identifier) @definition)

(using_directive) @skip
(method_declaration (modifier) @_modifier name: (_) @skip (#any-of? @_modifier "override" "extern"))
(property_declaration (modifier) @_modifier name: (_) @skip (#eq? @_modifier "override"))
(method_declaration (explicit_interface_specifier) name: (_) @skip)
(property_declaration (explicit_interface_specifier) name: (_) @skip)
(object_creation_expression type: (identifier) @_class arguments: (_) @skip (#eq? @_class "Regex"))
