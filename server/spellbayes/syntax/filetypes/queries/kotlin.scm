[(line_comment) (block_comment)] @comment
[(string_content) (escape_sequence)] @string

(class_declaration name: (_) @definition)
(object_declaration name: (_) @definition)
(function_declaration name: (_) @definition)
(type_alias type: (identifier) @definition)
(type_parameter (identifier) @definition)
(class_parameter (identifier) @definition)
(parameter (identifier) @definition)
(variable_declaration (identifier) @definition)
(enum_entry (identifier) @definition)
(catch_block (identifier) @definition)

[(import) (package_header) (file_annotation)] @skip
(index_expression (string_literal) @key)
(function_declaration (modifiers (member_modifier) @_modifier) name: (_) @skip (#eq? @_modifier "override"))
(property_declaration (modifiers (member_modifier) @_modifier) (variable_declaration) @skip (#eq? @_modifier "override"))
(class_parameter (modifiers (member_modifier) @_modifier) (identifier) @skip (#eq? @_modifier "override"))
(constructor_invocation (user_type) @_name (value_arguments) @skip (#match? @_name "^(Suppress|SuppressLint|JvmName)"))
; Regular expressions, and the names of Gradle's plugins and dependencies.
(call_expression . (identifier) @_function (value_arguments) @skip
  (#match? @_function "^(Regex|id|kotlin|api|kapt|ksp|classpath|platform|project|include|\\w*[iI]mplementation|\\w+Only)$"))
(navigation_expression [(string_literal) (multiline_string_literal)] @skip (identifier) @_method (#eq? @_method "toRegex"))
