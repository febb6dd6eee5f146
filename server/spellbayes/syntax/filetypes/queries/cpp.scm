; inherits: c
(raw_string_content) @string

(class_specifier name: (type_identifier) @definition body: (_))
(namespace_definition name: (namespace_identifier) @definition)
(alias_declaration name: (_) @definition)
(concept_definition name: (_) @definition)
(type_parameter_declaration (type_identifier) @definition)
(optional_parameter_declaration declarator: (identifier) @definition)
(reference_declarator [(identifier) (field_identifier)] @definition)
(structured_binding_declarator (identifier) @definition)
(for_range_loop declarator: (identifier) @definition)
(function_declarator declarator: (qualified_identifier name: (identifier) @definition))

(using_declaration) @skip
(function_declarator declarator: (_) @skip (virtual_specifier))
