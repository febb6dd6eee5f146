; inherits: ecmascript
(required_parameter pattern: (identifier) @definition)
(optional_parameter pattern: (identifier) @definition)
(public_field_definition name: [(property_identifier) (private_property_identifier)] @definition)
(property_signature name: (property_identifier) @definition)
(method_signature name: (property_identifier) @definition)
(abstract_method_signature name: (property_identifier) @definition)
(function_signature name: (_) @definition)
(abstract_class_declaration name: (_) @definition)
(interface_declaration name: (_) @definition)
(type_alias_declaration name: (_) @definition)
(type_parameter name: (_) @definition)
(enum_declaration name: (_) @definition)
(enum_body name: (property_identifier) @definition)
(enum_assignment name: (property_identifier) @definition)
(internal_module name: (identifier) @definition)

(module name: (string) @skip)
(method_definition (override_modifier) name: (_) @skip)
(public_field_definition (override_modifier) name: (_) @skip)

; Renaming
(nested_type_identifier module: (_) @owner name: (_) @member)
