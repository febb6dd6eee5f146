(comment) @comment
[(string_content) (escape_sequence)] @string

(pair key: (_) @key)
; These hold the names of other people's packages.
(pair key: (_) @_key value: (object (pair key: (_) @skip))
  (#match? @_key "(?i:dependencies)\"$|^\"(require(-dev)?|overrides|resolutions|imports)\"$"))
