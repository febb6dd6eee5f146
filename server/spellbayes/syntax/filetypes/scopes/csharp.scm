[(identifier) (implicit_parameter)] @variable
[(comment) (documentation_comment) (string_literal_content) (string_content) (raw_string_content)
 (verbatim_string_literal) (character_literal_content) (escape_sequence) (interpolation_format_clause)
 (preproc_arg)] @text
(member_access_expression name: (_) @other)
(member_binding_expression name: (_) @other)
(member_access_expression name: (generic_name (identifier) @other))
(member_binding_expression name: (generic_name (identifier) @other))
(argument name: (_) @other)
(attribute_argument name: (_) @other)
(tuple_element name: (_) @other)
(labeled_statement . (identifier) @other)
(with_initializer . (identifier) @other)
(subpattern . (identifier) @other)
(anonymous_object_creation_expression (identifier) @other . "=")
(object_creation_expression initializer: (_ (assignment_expression left: (identifier) @other)))
(implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @other)))
(assignment_expression right: (initializer_expression (assignment_expression left: (identifier) @other)))
(anonymous_object_creation_expression ["{" ","] . (identifier) @variable @shorthand.member . ["," "}"])

[(method_declaration) (constructor_declaration) (operator_declaration) (conversion_operator_declaration)
 (indexer_declaration) (local_function_statement) (lambda_expression) (anonymous_method_expression)] @scope.function
[(block) (switch_body) (switch_expression_arm) (catch_clause) (arrow_expression_clause) (query_expression)
 (for_statement) (foreach_statement) (while_statement) (do_statement) (using_statement) (fixed_statement)] @scope
(if_statement [consequence: (_) alternative: (_)] @scope)
(lock_statement ")" (_) @scope)
[(declaration_list) (class_declaration) (struct_declaration) (record_declaration) (delegate_declaration)] @scope.shared
(foreach_statement right: (_) @outside)
(method_declaration name: (_) @other)
(local_function_statement name: (_) @outside @binding @exposed)

(parenthesized_variable_designation (_) @part)
(variable_declarator name: (_) @binding)
(declaration_expression [name: (_) (parenthesized_variable_designation)] @binding)
(declaration_pattern [name: (_) (parenthesized_variable_designation)] @binding)
(recursive_pattern name: (_) @binding)
(list_pattern name: (_) @binding)
(foreach_statement left: (identifier) @binding)
(catch_declaration name: (_) @binding)
(implicit_parameter) @binding
; Any parameter can be passed by name, but for a lambda's without a type.
(parameter name: (_) @binding @exposed)
(parameter !type name: (_) @proven)
(parameter_list name: (_) @binding @exposed)
(bracketed_parameter_list name: (_) @binding @exposed)

; A tuple's element takes the variable's name, and a query's variables become members.
(tuple_expression (argument !name (identifier) @unsure))
(anonymous_object_creation_expression (comment)) @unsure
(anonymous_object_creation_expression ["{" ","] . (postfix_unary_expression) @unsure)
(query_expression [(_ name: (_) @binding @unsure) (identifier) @binding @unsure (_ (join_into_clause (_) @binding @unsure))])
(invocation_expression function: (identifier) @_function arguments: (_) @unsure (#eq? @_function "nameof"))
; A case's own variables are in sight in its section alone.
(switch_section (_) @unsure ":")
(_ type: (identifier) @unsure)
(is_expression right: (_) @unsure)
(as_expression right: (_) @unsure)
(constant_pattern (identifier) @unsure)
[(qualified_name) (alias_qualified_name) (type_argument_list) (type_parameter_list) (attribute_list) (goto_statement)
 (var_pattern) (preproc_if)] @unsure
(subpattern . (member_access_expression) @unsure)
