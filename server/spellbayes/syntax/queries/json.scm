(comment) @comment
[(string_content) (escape_sequence)] @string

(pair key: (_) @skip)
