(comment) @comment
[(string_content) (quoted_string_content)] @string

(let_binding pattern: (value_name) @definition)
(tuple_pattern (value_name) @definition)
(value_pattern) @definition
(value_specification (value_name) @definition)
(type_binding name: (type_constructor) @definition)
(constructor_declaration (constructor_name) @definition)
(field_declaration (field_name) @definition)
(module_binding (module_name) @definition)
(module_type_definition (module_type_name) @definition)

[(open_module) (external) (attribute) (item_attribute) (conversion_specification) (pretty_printing_indication)] @skip
