(identifier) @variable
[(line_comment) (block_comment) (doc_comment) (string_content) (escape_sequence) (char_literal)] @text
[(field_identifier) (type_identifier)] @other
(scoped_identifier (identifier) @other)
(scoped_type_identifier (identifier) @other)
(label (identifier) @other)
(lifetime (identifier) @other)
(macro_invocation macro: (identifier) @other)
(shorthand_field_initializer (identifier) @variable @shorthand.field)
(field_pattern ["ref" (mutable_specifier)]* @shorthand.field name: (shorthand_field_identifier) @variable @shorthand.field)

[(function_item) (function_signature_item)] @scope.function @scope.closed
[(function_type) (closure_expression)] @scope.function
[(block) (match_arm) (for_expression) (if_expression) (while_expression)] @scope
(declaration_list) @scope.shared @scope.closed
(for_expression value: (_) @outside)
(if_expression alternative: (_) @outside)
(function_item name: (_) @outside @binding @exposed)

(parameter pattern: (_) @part)
(mut_pattern (_) @part)
(ref_pattern (_) @part)
(reference_pattern (_) @part)
(tuple_pattern (_) @part)
(slice_pattern (_) @part)
(or_pattern (_) @part)
(captured_pattern (_) @part)
(tuple_struct_pattern "(" (_) @part)
(struct_pattern (field_pattern) @part)
(field_pattern [name: (shorthand_field_identifier) pattern: (_)] @part)

(parameters (_) @binding)
(closure_parameters (_) @binding)
(let_declaration pattern: (_) @binding) @after
(let_condition pattern: (_) @binding) @after
(for_expression pattern: (_) @binding)
(match_pattern . (_) @binding)

; In a pattern, the name of a constant or a variant matches it and binds nothing.
((identifier) @unsure (#match? @unsure "^[A-Z]"))
(const_item name: (_) @claimed)
(static_item name: (_) @claimed)
(const_parameter name: (_) @claimed)
[(use_declaration) (attribute_item) (inner_attribute_item) (macro_definition) (foreign_mod_item)] @unsure
(struct_item name: (_) @unsure)
(use_wildcard) @reflection
; An attribute's macro may publish the parameters' names, as a route's or a binding's does.
(_ (attribute_item) . [(line_comment) (block_comment)]* . (function_item parameters: (parameters (_) @exposed)))
(_ (attribute_item) . [(line_comment) (block_comment)]* .
  (impl_item body: (_ (function_item parameters: (parameters (_) @exposed)))))

; A macro's arguments are loose tokens. Only the standard ones are known to read them as expressions.
(macro_invocation (token_tree) @unsure)
(token_tree "!" . (token_tree) @unsure)
(token_tree (token_tree "{") @unsure)
(_ (identifier) @_macro . "!" . (token_tree) @proven (#match? @_macro
  "^(e?print(ln)?|write(ln)?|format(_args)?|panic|todo|unimplemented|unreachable|(debug_)?assert(_eq|_ne)?|vec|matches)$"))
(token_tree ["." "::" "'"] @just_before . (identifier) @other)
(token_tree (identifier) @unsure . ["::" "!"])
(token_tree [(string_literal (string_content) @format @unsure) (raw_string_literal (string_content) @format @unsure)])
(_ (identifier) @_macro . "!" . (token_tree . (_ (string_content) @proven))
  (#match? @_macro "^(e?print(ln)?|format(_args)?|panic|todo|unimplemented|unreachable)$"))
(_ (identifier) @_macro . "!" . (token_tree . [(identifier) (self)]+ . (_ (string_content) @proven))
  (#match? @_macro "^write(ln)?$"))
