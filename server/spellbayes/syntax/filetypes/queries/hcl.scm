(comment) @comment
(template_literal) @string

(block . (identifier) @_kind . (string_lit (template_literal) @definition) (#any-of? @_kind "variable" "output" "module"))
(block . (identifier) @_kind . (string_lit) . (string_lit (template_literal) @definition) (#any-of? @_kind "resource" "data"))
(block . (identifier) @_kind (body (attribute . (identifier) @definition)) (#eq? @_kind "locals"))
(for_intro (identifier) @definition)

(object_elem key: (_) @key)
(block . (identifier) @_kind . (string_lit) @skip (#any-of? @_kind "resource" "data" "provider" "backend" "dynamic"))
(attribute . (identifier) @_name (expression) @skip (#any-of? @_name "source" "user_data" "command" "inline"))
