; inherits: c
(preproc_call argument: (_) @string (#match? @string "^mark"))

(class_interface . (identifier) @definition !category)
(class_implementation . (identifier) @definition !category)
(protocol_declaration . (identifier) @definition)
(struct_declarator (identifier) @definition)
(method_declaration (identifier) @definition)
(method_definition (identifier) @definition)
(method_parameter (identifier) @definition)

(module_import) @skip
