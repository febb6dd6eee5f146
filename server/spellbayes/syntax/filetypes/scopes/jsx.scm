[(jsx_text) (html_character_reference)] @text
(jsx_namespace_name (identifier) @other)
; A tag in lower case is the platform's own.
(jsx_opening_element name: (identifier) @other (#match? @other "^[a-z]|-"))
(jsx_closing_element name: (identifier) @other (#match? @other "^[a-z]|-"))
(jsx_self_closing_element name: (identifier) @other (#match? @other "^[a-z]|-"))
