; inherits: c
(raw_string_content) @text
(namespace_identifier) @other
(qualified_identifier name: [(identifier) @other (template_function name: (_) @other)])
(destructor_name (identifier) @other)

(lambda_expression) @scope.function
[(for_range_loop) (if_statement) (while_statement) (switch_statement) (catch_clause)] @scope
; A base class or another file may give a class more members.
(field_declaration_list) @scope.shared @scope.derived
(declaration_list) @scope.shared
(lambda_capture_initializer right: (_) @outside)
(lambda_capture_specifier (identifier) @outside)

(reference_declarator (_) @part)
(variadic_declarator (_) @part)
(structured_binding_declarator (_) @part)
(optional_parameter_declaration declarator: (_) @part)
(variadic_parameter_declaration declarator: (_) @part)

(declaration declarator: [(reference_declarator) (structured_binding_declarator)] @binding @after)
(for_range_loop declarator: (_) @binding right: (_) @after)
(lambda_capture_initializer left: (_) @binding)
(lambda_expression declarator: (_ parameters: (parameter_list (_) @binding.hoisted)))
(catch_clause parameters: (parameter_list (_) @outside))

[(using_declaration) (template_parameter_list) (requires_expression)] @unsure
