; inherits: ecmascript jsx
(formal_parameters (identifier) @definition)
(field_definition property: [(property_identifier) (private_property_identifier)] @definition)
