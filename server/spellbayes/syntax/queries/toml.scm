(comment) @comment
(string) @quoted
