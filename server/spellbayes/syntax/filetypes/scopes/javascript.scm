; inherits: ecmascript jsx
(using_declaration (variable_declarator name: (_) @binding))
