(identifier) @variable
[(comment) (string_content) (escape_sequence) (character) (system_lib_string)] @text
[(field_identifier) (statement_identifier)] @other

(function_definition) @scope.function
[(compound_statement) (for_statement)] @scope
(parameter_list) @scope.shared

(init_declarator declarator: (_) @part)
(pointer_declarator declarator: (_) @part)
(array_declarator declarator: (_) @part)
(function_declarator declarator: (_) @part)
(parenthesized_declarator (_) @part)
(attributed_declarator . (_) @part)
(parameter_declaration declarator: (_) @part)

(declaration declarator: [(identifier) (pointer_declarator) (array_declarator) (function_declarator)
  (parenthesized_declarator) (attributed_declarator)] @binding @after)
(declaration declarator: (init_declarator declarator: (_) @binding @after))
(parameter_list (_) @binding)
(function_definition declarator: [
  (function_declarator parameters: (parameter_list (_) @binding.hoisted))
  (_ (function_declarator parameters: (parameter_list (_) @binding.hoisted)))
  (_ (_ (function_declarator parameters: (parameter_list (_) @binding.hoisted))))])
(declaration (storage_class_specifier) @_class declarator: (_) @unsure (#eq? @_class "extern"))

(function_declarator declarator: (identifier) @unsure)
(function_definition declarator: (function_declarator declarator: (parenthesized_declarator) parameters: (_) @unsure))
(enumerator name: (_) @unsure)
[(gnu_asm_expression) (attribute_specifier) (attribute_declaration) (offsetof_expression)] @unsure
; Which declaration is in sight depends on the build.
(preproc_if (declaration) @unsure)
(preproc_ifdef (declaration) @unsure)
(preproc_elif (declaration) @unsure)
(preproc_elifdef (declaration) @unsure)
(preproc_else (declaration) @unsure)

[(preproc_include) (preproc_def) (preproc_function_def)] @reflection
((identifier) @reflection (#any-of? @reflection "_Pragma" "__pragma"))
