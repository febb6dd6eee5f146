; inherits: ecmascript
(type_identifier) @unsure
(index_signature name: (_) @other)
(tuple_type (_ name: (_) @unsure))

[(function_signature) (method_signature) (abstract_method_signature) (call_signature) (construct_signature)
 (function_type) (constructor_type)] @scope.function
(function_signature name: (_) @outside @unsure)
(_ name: (computed_property_name) @outside parameters: (_))
(decorator) @unsure
(internal_module body: (_) @scope.function @scope.shared)

(required_parameter pattern: (_) @part)
(optional_parameter pattern: (_) @part)
; Such a parameter is a field too.
(required_parameter [(accessibility_modifier) (override_modifier) "readonly"]) @exposed
(optional_parameter [(accessibility_modifier) (override_modifier) "readonly"]) @exposed
(abstract_class_declaration name: (_) @binding @exposed)
(assignment_expression "using" left: (_) @binding)
(internal_module name: (_) @unsure)
[(ambient_declaration) (enum_declaration) (import_alias) (module)] @unsure
(nested_type_identifier module: (_) @unsure)
