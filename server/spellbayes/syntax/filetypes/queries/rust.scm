[(line_comment) (block_comment)] @comment
[(string_content) (escape_sequence)] @string

(function_item name: (_) @definition)
(function_signature_item name: (_) @definition)
(struct_item name: (_) @definition)
(enum_item name: (_) @definition)
(union_item name: (_) @definition)
(trait_item name: (_) @definition)
(type_item name: (_) @definition)
(associated_type name: (_) @definition)
(const_item name: (_) @definition)
(static_item name: (_) @definition)
(mod_item name: (_) @definition body: (_))
(macro_definition name: (_) @definition)
(enum_variant name: (_) @definition)
(field_declaration name: (_) @definition)
(type_parameter name: (_) @definition)
(parameter pattern: (identifier) @definition)
(closure_parameters (identifier) @definition)
(let_declaration pattern: (identifier) @definition)
(for_expression pattern: (identifier) @definition)
(mut_pattern (identifier) @definition)
(ref_pattern (identifier) @definition)
(field_pattern pattern: (identifier) @definition)
; In a pattern, a capital marks a variant or a constant that is being matched.
(tuple_pattern (identifier) @definition (#match? @definition "^[a-z_]"))
(tuple_struct_pattern "(" (identifier) @definition (#match? @definition "^[a-z_]"))
(match_pattern . (identifier) @definition (#match? @definition "^[a-z_]"))
(lifetime_parameter name: (lifetime (identifier) @definition))
(label (identifier) @definition)
; The arguments of a macro are not parsed, but often hold whole items.
(token_tree) @items

[(use_declaration) (extern_crate_declaration)] @skip
(break_expression (label) @skip)
(continue_expression (label) @skip)
(foreign_mod_item body: (_) @skip)
(impl_item trait: (_) body: (declaration_list
  [(function_item name: (_) @skip) (type_item name: (_) @skip) (const_item name: (_) @skip)]))
(attribute (identifier) @_name (#any-of? @_name "cfg" "cfg_attr" "path" "link" "serde" "target_feature")) @skip
(macro_invocation macro: (identifier) @_name
  (#any-of? @_name "include" "include_str" "include_bytes" "env" "option_env" "cfg")) @skip
