(comment) @comment
[(string_content) (escape_sequence)] @string
(preproc_arg) @raw
(preproc_call directive: (_) @_directive argument: (_) @string (#match? @_directive "error|warning"))

(function_declarator declarator: [(identifier) (field_identifier) (type_identifier)] @definition)
(pointer_declarator declarator: [(identifier) (field_identifier) (type_identifier)] @definition)
(array_declarator declarator: [(identifier) (field_identifier) (type_identifier)] @definition)
(init_declarator declarator: (identifier) @definition)
(declaration declarator: (identifier) @definition)
(parameter_declaration declarator: (identifier) @definition)
(field_declaration declarator: (field_identifier) @definition)
(type_definition declarator: (type_identifier) @definition)
(struct_specifier name: (type_identifier) @definition body: (_))
(union_specifier name: (type_identifier) @definition body: (_))
(enum_specifier name: (type_identifier) @definition body: (_))
(enumerator name: (_) @definition)
(labeled_statement label: (_) @definition)
(preproc_def name: (_) @definition)
(preproc_function_def name: (_) @definition)
(preproc_params (identifier) @definition)

(preproc_include path: (_) @skip)
(gnu_asm_expression) @skip
