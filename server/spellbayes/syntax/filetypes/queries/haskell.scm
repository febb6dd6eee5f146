[(comment) (haddock)] @comment
(string) @quoted

(signature name: (variable) @definition)
(function name: (variable) @definition)
(bind [name: (variable) pattern: (variable)] @definition)
(patterns (variable) @definition)
(data_type name: (name) @definition)
(newtype name: (name) @definition)
(type_synonym name: (name) @definition)
(class name: (name) @definition)
(record name: (constructor) @definition)
(prefix name: (constructor) @definition)
(newtype_constructor name: (constructor) @definition)
(field name: (field_name (variable) @definition))

[(import) (pragma) (foreign_import)] @skip
(instance_declarations [(function name: (_) @skip) (bind name: (_) @skip) (signature name: (_) @skip)])
