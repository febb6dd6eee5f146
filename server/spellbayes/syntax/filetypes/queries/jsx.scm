[(jsx_text) (html_character_reference)] @text
(jsx_attribute (property_identifier) @_name (string) @skip
  (#not-match? @_name "^(alt|title|placeholder|aria-label|aria-description)$|(?i:label|text|message|description)$"))
(jsx_element open_tag: (jsx_opening_element name: (identifier) @_tag) (#any-of? @_tag "code" "pre" "kbd")) @skip
