[(line_comment) (block_comment)] @comment
[(string_fragment) (multiline_string_fragment) (escape_sequence)] @string

(class_declaration name: (_) @definition)
(interface_declaration name: (_) @definition)
(enum_declaration name: (_) @definition)
(record_declaration name: (_) @definition)
(annotation_type_declaration name: (_) @definition)
(annotation_type_element_declaration name: (_) @definition)
(enum_constant name: (_) @definition)
(method_declaration name: (_) @definition)
(variable_declarator name: (_) @definition)
(formal_parameter name: (_) @definition)
(catch_formal_parameter name: (_) @definition)
(enhanced_for_statement name: (_) @definition)
(resource name: (_) @definition)
(instanceof_expression name: (_) @definition)
(lambda_expression parameters: (identifier) @definition)
(inferred_parameters (identifier) @definition)
(type_parameter (type_identifier) @definition)
(labeled_statement (identifier) @definition)

[(import_declaration) (package_declaration)] @skip
(method_declaration (modifiers (marker_annotation name: (_) @_name)) name: (_) @skip (#eq? @_name "Override"))
(annotation name: (_) @_name (#eq? @_name "SuppressWarnings")) @skip
(method_invocation object: (identifier) @_class arguments: (_) @skip (#any-of? @_class "Pattern" "Class"))
(method_invocation name: (_) @_method arguments: (argument_list . (string_literal) @skip)
  (#any-of? @_method "matches" "replaceAll" "replaceFirst" "split"))
