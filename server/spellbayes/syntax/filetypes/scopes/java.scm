(identifier) @variable
[(line_comment) (block_comment) (string_fragment) (multiline_string_fragment) (escape_sequence)
 (character_literal)] @text
(type_identifier) @other
(field_access field: (_) @other)
(method_invocation name: (_) @other)
(method_reference "::" (identifier) @other)
(method_declaration name: (_) @other)
(scoped_identifier (identifier) @other)
(annotation name: (_) @other)
(marker_annotation name: (_) @other)
(element_value_pair key: (_) @other)
(labeled_statement (identifier) @other)
(break_statement (identifier) @other)
(continue_statement (identifier) @other)

[(method_declaration) (constructor_declaration) (lambda_expression)] @scope.function
[(block) (constructor_body) (switch_block) (for_statement) (enhanced_for_statement) (catch_clause)
 (try_with_resources_statement)] @scope
; A class inherits fields that may hide the variables around it.
[(class_body) (interface_body) (enum_body) (annotation_type_body) (record_declaration)] @scope.shared @scope.derived
(enhanced_for_statement value: (_) @outside)
(try_with_resources_statement [(catch_clause) (finally_clause)] @outside)

(variable_declarator name: (_) @binding @after)
(formal_parameter name: (_) @binding)
(catch_formal_parameter name: (_) @binding)
(enhanced_for_statement name: (_) @binding)
(resource name: (_) @binding @after)
(lambda_expression parameters: (identifier) @binding)
(inferred_parameters (identifier) @binding)

; Frameworks read the names of the parameters of constructors, interfaces and annotated methods.
(constructor_declaration parameters: (_ [(formal_parameter name: (_) @exposed) (_ (_ name: (_) @exposed))]))
(method_declaration !body parameters: (_ [(formal_parameter name: (_) @exposed) (_ (_ name: (_) @exposed))]))
(method_declaration (modifiers [(annotation) (marker_annotation)] @_annotation)
  parameters: (_ [(formal_parameter name: (_) @exposed) (_ (_ name: (_) @exposed))])
  (#not-eq? @_annotation "@Override"))
(formal_parameter (modifiers [(annotation) (marker_annotation)]) name: (_) @exposed)
(spread_parameter (modifiers [(annotation) (marker_annotation)]) (_ name: (_) @exposed))

; A pattern's variable is in sight wherever the match is known to have succeeded.
(instanceof_expression name: (_) @binding @unsure)
(type_pattern (identifier) @binding @unsure)
(record_pattern_component (identifier) @binding @unsure)
(switch_label (identifier) @unsure)
(_ name: (identifier) @unsure body: [(class_body) (interface_body) (enum_body)])
