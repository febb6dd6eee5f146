; What JavaScript and TypeScript share.
(identifier) @variable
[(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @variable @shorthand.property
[(comment) (string_fragment) (escape_sequence) (regex_pattern) (hash_bang_line)] @text
[(property_identifier) (private_property_identifier) (statement_identifier) (meta_property)] @other

[(function_declaration) (function_expression) (generator_function_declaration) (generator_function)
 (arrow_function) (method_definition) (class_static_block)] @scope.function
[(statement_block) (switch_body) (for_statement) (for_in_statement) (catch_clause) (class)] @scope
(function_declaration name: (_) @outside)
(generator_function_declaration name: (_) @outside)
(method_definition name: (_) @outside)

(array_pattern (_) @part)
(object_pattern (_) @part)
(rest_pattern (_) @part)
(pair_pattern value: (_) @part)
(assignment_pattern left: (_) @part)
(object_assignment_pattern left: (_) @part)

(formal_parameters (_) @binding)
(arrow_function parameter: (_) @binding)
(catch_clause parameter: (_) @binding)
(lexical_declaration (variable_declarator name: (_) @binding))
(variable_declaration (variable_declarator name: (_) @binding.hoisted))
(for_in_statement kind: _ left: (_) @binding)
(for_in_statement kind: "var" left: (_) @binding.hoisted)
(import_statement) @unsure

; A function or a class takes its name from its declaration, or from the variable that it is first given to.
(function_declaration name: (_) @binding.hoisted @named)
(generator_function_declaration name: (_) @binding.hoisted @named)
(function_expression name: (_) @binding @exposed)
(generator_function name: (_) @binding @exposed)
(class_declaration name: (_) @variable @binding @exposed)
(class name: (_) @variable @binding @exposed)
(_ name: (_) @named value: [(arrow_function) (function_expression) (generator_function)])
(_ left: (_) @named right: [(arrow_function) (function_expression) (generator_function)])
(_ name: (_) @exposed value: [(class) (parenthesized_expression [(class) (arrow_function) (function_expression)])])
(_ left: (_) @exposed right: [(class) (parenthesized_expression [(class) (arrow_function) (function_expression)])])
(call_expression function: (identifier) @call)

; Whether a function leaks out of its block depends on the mode.
(function_declaration name: (_) @unsure)
(generator_function_declaration name: (_) @unsure)
(program [(function_declaration name: (_) @proven) (generator_function_declaration name: (_) @proven)])
(_ parameters: (_) body: (statement_block
  [(function_declaration name: (_) @proven) (generator_function_declaration name: (_) @proven)]))
((shorthand_property_identifier) @unsure (#eq? @unsure "__proto__"))

(with_statement) @reflection
((identifier) @reflection (#eq? @reflection "eval"))
