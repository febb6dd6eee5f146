(comment) @comment
[(text) (entity)] @text
(attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @text)
  (#match? @_name "^(?i:alt|title|placeholder|label|aria-label|aria-description)$"))
(start_tag (attribute (quoted_attribute_value (attribute_value) @_kind))
  (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @text))
  (#match? @_kind "^((og:|twitter:)?description|(og|twitter):title|submit|button|reset)$")
  (#any-of? @_name "content" "value"))

(element . (start_tag . (tag_name) @_tag) (#match? @_tag "^(?i:code|pre|kbd|samp|tt|var|math)$")) @skip
