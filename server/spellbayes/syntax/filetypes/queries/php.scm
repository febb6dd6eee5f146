(comment) @comment
[(string_content) (nowdoc_string) (escape_sequence)] @string
(text) @html

(class_declaration name: (_) @definition)
(interface_declaration name: (_) @definition)
(trait_declaration name: (_) @definition)
(enum_declaration name: (_) @definition)
(enum_case name: (_) @definition)
(function_definition name: (_) @definition)
(method_declaration name: (_) @definition)
(const_element . (name) @definition)
(property_element name: (_) @definition)
(simple_parameter name: (_) @definition)
(variadic_parameter name: (_) @definition)
(property_promotion_parameter name: (variable_name) @definition)
(assignment_expression left: (variable_name) @definition)
(assignment_expression left: (member_access_expression object: (_) @_this name: (name) @definition)
  (#eq? @_this "$this"))
(foreach_statement "as" . (variable_name) @definition)
(pair (variable_name) @definition)
(catch_clause name: (_) @definition)
(named_label_statement (name) @definition)

[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @skip
(subscript_expression (string) @key)
(namespace_use_declaration) @skip
(function_call_expression function: (name) @_function arguments: (arguments . (_) @skip)
  (#match? @_function "^preg_"))
(method_declaration attributes: (_) @_attributes name: (_) @skip (#match? @_attributes "\\bOverride\\b"))
