; What JavaScript and TypeScript share.
(comment) @comment
[(string_fragment) (escape_sequence)] @string

(function_declaration name: (_) @definition)
(function_expression name: (_) @definition)
(generator_function_declaration name: (_) @definition)
(class_declaration name: (_) @definition)
(class name: (_) @definition)
(method_definition name: [(property_identifier) (private_property_identifier)] @definition)
(variable_declarator name: (identifier) @definition)
(arrow_function parameter: (identifier) @definition)
(catch_clause parameter: (identifier) @definition)
(for_in_statement left: (identifier) @definition)
(array_pattern (identifier) @definition)
(rest_pattern (identifier) @definition)
(assignment_pattern left: (identifier) @definition)
(pair_pattern value: (identifier) @definition)
(labeled_statement label: (_) @definition)
(assignment_expression left: (member_expression object: (this) property: (_) @definition))
(assignment_expression left: (member_expression object: [(identifier) (member_expression)] @_object
  property: (_) @definition) (#match? @_object "^(module\\.)?exports$|\\.prototype$"))

(import_statement) @skip
(export_statement source: (_) @skip)
(subscript_expression index: (string) @key)
(pair key: (property_identifier) @key)
(variable_declarator name: (object_pattern) @skip value: (call_expression function: (identifier) @_function)
  (#eq? @_function "require"))
(call_expression function: (import) arguments: (_) @skip)
(call_expression function: [(identifier) (member_expression)] @_function arguments: (arguments . (string) @skip)
  (#match? @_function "^(require(\\.resolve)?|(jest|vi)\\.mock|RegExp)$|\\.(querySelector(All)?|closest)$"))
(call_expression function: [(identifier) (member_expression)] @_tag arguments: (template_string) @skip
  (#match? @_tag "^(css|keyframes|styled\\.\\w+|gql|graphql|sql)$"))
(new_expression constructor: (identifier) @_class arguments: (_) @skip (#eq? @_class "RegExp"))
(variable_declarator name: (identifier) @skip value: (call_expression function: (identifier) @_function)
  (#eq? @_function "require"))
