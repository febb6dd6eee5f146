[(comment) (js_comment)] @comment
(declaration (property_name) @_property (string_value) @quoted (#eq? @_property "content"))

(class_selector (class_name) @definition)
(id_name) @definition
(keyframes_name) @definition
((property_name) @definition (#match? @definition "^--"))
